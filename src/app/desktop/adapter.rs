//! The graphics adapter. Bevy would look for one without naming the display, which OpenGL needs, and panic at none.

use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue};
use bevy::render::settings::RenderCreation;
use bevy::tasks::block_on;
use wgpu::{DeviceDescriptor, Instance, InstanceDescriptor, PowerPreference, RequestAdapterOptions};
use winit::event_loop::OwnedDisplayHandle;

pub fn find(display: OwnedDisplayHandle) -> anyhow::Result<RenderCreation> {
    let instance = Instance::new(InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)));
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
    let adapter =
        block_on(instance.request_adapter(&RequestAdapterOptions { power_preference, ..Default::default() }))?;
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = block_on(adapter.request_device(&wanted))?;
    Ok(RenderCreation::manual(
        device.into(),
        RenderQueue::new(queue),
        RenderAdapterInfo::new(adapter.get_info()),
        RenderAdapter::new(adapter),
        RenderInstance::new(instance),
    ))
}
