//! Asks the system whether its user prefers reduced motion.

#[cfg(target_arch = "wasm32")]
pub(super) use super::page::prefers_reduced_motion;

/// The system is asked only once, since that may take starting a program.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn prefers_reduced_motion() -> bool {
    static ANSWER: std::sync::LazyLock<bool> = std::sync::LazyLock::new(ask);
    *ANSWER
}

/// "Animation effects", in the settings for accessibility.
#[cfg(windows)]
fn ask() -> bool {
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        SPI_GETCLIENTAREAANIMATION, SystemParametersInfoW,
    };
    let mut animates: i32 = 1;
    // SAFETY: this action writes one BOOL, which is 32 bits, and nothing if it fails.
    unsafe { SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, (&raw mut animates).cast(), 0) };
    animates == 0
}

/// "Reduce motion" on macOS, and elsewhere the switch for animations that GTK's programs follow.
#[cfg(not(any(windows, target_arch = "wasm32")))]
fn ask() -> bool {
    let ([program, verb, domain, key], reduced) = match cfg!(target_os = "macos") {
        true => (
            [
                "defaults",
                "read",
                "com.apple.universalaccess",
                "reduceMotion",
            ],
            "1",
        ),
        false => (
            [
                "gsettings",
                "get",
                "org.gnome.desktop.interface",
                "enable-animations",
            ],
            "false",
        ),
    };
    let answer = std::process::Command::new(program)
        .args([verb, domain, key])
        .output();
    answer.is_ok_and(|it| it.stdout.trim_ascii() == reduced.as_bytes())
}
