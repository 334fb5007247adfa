//! The app in a web page. `web/site/page.js` calls the functions that these files export.

mod address;
mod files;
mod inbox;
mod inspection;
mod page;
