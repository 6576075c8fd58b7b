//! The web page that holds the game. Its side of each call is in `assets/web/page.js`.

use std::io;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn page_fail(message: *const u8, length: usize);
    fn page_accept(title: *const u8, length: usize);
    fn page_refuse(message: *const u8, length: usize);
    /// Copies as much of the value as fits. Returns its whole length, or -1 if there is none,
    /// or -2 if the storage is blocked.
    fn page_stored(key: *const u8, key_length: usize, value: *mut u8, room: usize) -> isize;
    /// The same for the list of all the keys, one to a line.
    fn page_stored_keys(keys: *mut u8, room: usize) -> isize;
    /// Returns 0 if it is stored, 1 if the storage is full, 2 if it is blocked, and 3 if it is
    /// being written. Storing the same value again then tells how that ended.
    fn page_store(key: *const u8, key_length: usize, value: *const u8, length: usize) -> u32;
    fn page_show_panel(state: *const u8, length: usize);
    /// Copies as much of the oldest request as fits, and returns that length.
    fn page_take_panel_request(request: *mut u8, room: usize) -> usize;
    fn page_download(name: *const u8, name_length: usize, text: *const u8, length: usize);
    fn page_forget(key: *const u8, key_length: usize);
    fn page_load_effect(id: u32, samples: *const [f32; 2], length: usize, rate: u32);
    fn page_queue_music(samples: *const [f32; 2], length: usize, rate: u32);
    /// The seconds of music that the page has been given and has not yet played.
    #[link_name = "page_queued_music"]
    pub(super) safe fn queued_music() -> f32;
    #[link_name = "page_stop_music"]
    pub(super) safe fn stop_music();
    #[link_name = "page_play_effect"]
    pub(super) safe fn play_effect(id: u32, level: f32, speed: f32);
    #[link_name = "page_fade_music"]
    pub(super) safe fn fade_music(level: f32, seconds: f32);
    /// A bit for each button that is down on any pad with the standard mapping.
    #[link_name = "page_pad_buttons"]
    pub(super) safe fn pad_buttons() -> u32;
    #[link_name = "page_pad_axis"]
    pub(super) safe fn pad_axis(axis: u32) -> f32;
    /// Whether a finger is the main way of pointing here.
    #[link_name = "page_is_touch"]
    pub(super) safe fn is_touch() -> bool;
    #[link_name = "page_prefers_reduced_motion"]
    pub(super) safe fn prefers_reduced_motion() -> bool;
    /// Whether keys pressed with these are the game's, and not the browser's.
    #[link_name = "page_claim_modifiers"]
    pub(super) safe fn claim_modifiers(ctrl: bool, alt: bool);
    #[link_name = "page_offers_fullscreen"]
    pub(super) safe fn offers_fullscreen() -> bool;
    #[link_name = "page_is_fullscreen"]
    pub(super) safe fn is_fullscreen() -> bool;
}

/// Has the page say that the game has stopped, with these details.
pub(super) fn fail(message: &str) {
    // SAFETY: here and below, the page touches only the slices that it is given, during the call.
    unsafe { page_fail(message.as_ptr(), message.len()) }
}

/// Tells the page the title of the game that it offered, or else what is wrong with it.
pub(super) fn answer_offer(answer: Result<&str, &str>) {
    match answer {
        Ok(title) => unsafe { page_accept(title.as_ptr(), title.len()) },
        Err(message) => unsafe { page_refuse(message.as_ptr(), message.len()) },
    }
}

pub(super) fn stored(key: &str) -> io::Result<Vec<u8>> {
    copy_stored(&|value, room| unsafe { page_stored(key.as_ptr(), key.len(), value, room) })
}

pub(super) fn stored_keys() -> Vec<String> {
    let keys = copy_stored(&|keys, room| unsafe { page_stored_keys(keys, room) });
    let keys = String::from_utf8(keys.unwrap_or_default()).unwrap_or_default();
    keys.lines().map(str::to_owned).collect()
}

/// Asks the page for a text's length, and then for the text.
fn copy_stored(copy: &dyn Fn(*mut u8, usize) -> isize) -> io::Result<Vec<u8>> {
    let mut text = match copy(std::ptr::null_mut(), 0) {
        -1 => return Err(io::ErrorKind::NotFound.into()),
        ..0 => return Err(io::ErrorKind::PermissionDenied.into()),
        length => vec![0; length.unsigned_abs()],
    };
    copy(text.as_mut_ptr(), text.len());
    Ok(text)
}

pub(super) fn store(key: &str, value: &str) -> io::Result<()> {
    match unsafe { page_store(key.as_ptr(), key.len(), value.as_ptr(), value.len()) } {
        0 => Ok(()),
        1 => Err(io::ErrorKind::StorageFull.into()),
        2 => Err(io::ErrorKind::PermissionDenied.into()),
        _ => Err(io::ErrorKind::WouldBlock.into()),
    }
}

pub(super) fn forget(key: &str) {
    unsafe { page_forget(key.as_ptr(), key.len()) }
}

/// Shows the tuning panel for this frame. `state` is JSON.
pub(super) fn show_panel(state: &str) {
    unsafe { page_show_panel(state.as_ptr(), state.len()) }
}

/// The oldest thing that the player has asked of the tuning panel, or else an empty text.
pub(super) fn take_panel_request() -> String {
    let mut request = [0; 1024];
    let length = unsafe { page_take_panel_request(request.as_mut_ptr(), request.len()) };
    String::from_utf8_lossy(&request[..length]).into_owned()
}

/// Has the browser save a text as a file of this name.
pub(super) fn download(name: &str, text: &str) {
    unsafe { page_download(name.as_ptr(), name.len(), text.as_ptr(), text.len()) }
}

pub(super) fn load_effect(id: u32, samples: &[[f32; 2]], rate: u32) {
    unsafe { page_load_effect(id, samples.as_ptr(), samples.len(), rate) }
}

pub(super) fn queue_music(samples: &[[f32; 2]], rate: u32) {
    unsafe { page_queue_music(samples.as_ptr(), samples.len(), rate) }
}
