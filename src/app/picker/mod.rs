//! Choosing a file to open or a name to save under, and handing a file to the user's own programs.

cfg_select! {
    target_family = "wasm" => {
        mod browser;
        pub use browser::{DOWNLOADS, FILES, Picker, download, show_page};
    }
    _ => {
        mod desktop;
        pub use desktop::{Picker, show_page};
    }
}
