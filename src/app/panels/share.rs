//! The dialogue that makes a link, or one file, of what is open.

use egui::{Button, Context, Id, Modal, TextEdit};

use super::widgets::{count, named};
use crate::draw::palette::{ACCENT, WARNING};
use crate::format::Bundle;
use crate::format::link::{Link, Site};

const WIDTH: f32 = 520.0;
/// Chat and mail programs cut or refuse links from about this many letters.
const LONG: usize = 2000;

/// One way to share what is open.
pub struct Choice {
    /// What the other person will see first.
    pub label: &'static str,
    /// All that they need.
    pub bundle: Bundle,
    /// There is none if the bundle is too large.
    pub link: Option<Link>,
}

/// What the dialogue shows.
pub struct ShareDialogue<'a> {
    /// There is at least one.
    pub choices: &'a [Choice],
    /// Whether the site's address is beyond the user's choice.
    pub is_site_fixed: bool,
}

/// What the user has asked of it.
#[derive(Debug, PartialEq)]
pub enum ShareRequest {
    /// Put this text on the clipboard. It leads to this site.
    Copy(String, Site),
    /// Save the chosen bundle as a file.
    SaveFile,
    /// Close the dialogue.
    Close,
}

impl ShareDialogue<'_> {
    /// Lets the user change which is `chosen`, and type the site's `address`.
    pub fn show(&self, context: &Context, chosen: &mut usize, address: &mut String) -> Option<ShareRequest> {
        let (id, mut request) = (Id::new("share"), None);
        let mut copied: Option<String> = context.data_mut(|data| data.remove_temp(id)).flatten();
        let modal = Modal::new(id).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.heading("Share");
            ui.label("A link holds the scene, its brains and the seed. No server stores them.");
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                for (index, choice) in self.choices.iter().enumerate() {
                    if ui.add(Button::selectable(*chosen == index, choice.label).frame_when_inactive(true)).clicked() {
                        *chosen = index;
                    }
                }
            });
            if !self.is_site_fixed {
                ui.add_space(4.0);
                ui.label("The address of a site that runs this program, such as https://example.org/overrule/");
                named(ui.add(TextEdit::singleline(address).desired_width(WIDTH).margin(6)), "Site");
            }
            let (link, site) = (&self.choices[*chosen].link, address.parse::<Site>());
            let texts = link.as_ref().zip(site.as_ref().ok()).map(|(link, site)| [link.at(site), link.iframe(site)]);
            ui.add_space(4.0);
            match (link, &site, &texts) {
                (None, ..) => ui.colored_label(WARNING, "This is too large for a link, so save it as one file."),
                (_, Err(_), _) if address.trim().is_empty() => ui.weak("With no site, save it as one file."),
                (_, Err(cause), _) => ui.colored_label(WARNING, format!("That will not do: {cause}.")),
                (.., Some(texts)) if texts.iter().any(|text| Some(text) == copied.as_ref()) => {
                    ui.label("It is copied.")
                }
                (.., texts) => {
                    let letters = texts.as_ref().map_or(0, |[link, _]| link.len());
                    let advice = if letters > LONG { " A course page takes that, but a chat may cut it." } else { "" };
                    ui.weak(format!("The link has {} letters.{advice}", count(letters as u64)))
                }
            };
            ui.horizontal(|ui| {
                let buttons = [Button::new("Copy the link").fill(ACCENT), Button::new("Copy as an iframe")];
                for (index, button) in buttons.into_iter().enumerate() {
                    if ui.add_enabled(texts.is_some(), button).clicked() {
                        copied = texts.as_ref().map(|texts| texts[index].clone());
                        request =
                            copied.clone().zip(site.clone().ok()).map(|(text, site)| ShareRequest::Copy(text, site));
                    }
                }
                for (label, asked) in [("Save as one file…", ShareRequest::SaveFile), ("Close", ShareRequest::Close)]
                {
                    if ui.button(label).clicked() {
                        request = Some(asked);
                    }
                }
            });
        });
        let request = request.or(modal.should_close().then_some(ShareRequest::Close));
        let stays = matches!(request, None | Some(ShareRequest::Copy(..)));
        context.data_mut(|data| data.insert_temp(id, copied.filter(|_| stays)));
        request
    }
}
