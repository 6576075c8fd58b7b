//! Takes the names of folders out of a compiled program.

use memchr::memmem;

/// Writes over each mention of these folders. No byte moves, so the program runs as before.
pub(super) fn blank<'a>(program: &mut [u8], folders: impl IntoIterator<Item = &'a str>) {
    let narrow = |text: &str| text.as_bytes().to_vec();
    // The assertions of C code are in UTF-16 on Windows, where a path may have either slash.
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for folder in folders {
        for spelling in [folder, &folder.replace('\\', "/")] {
            for name in [narrow(spelling), wide(spelling)] {
                for at in Vec::from_iter(memmem::find_iter(program, &name)) {
                    program[at..at + name.len()].fill(b'_');
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_folder_goes_in_every_spelling_and_the_rest_stays_in_place() {
        let mut program = b"<C:\\Al\\a.rs C:/Al/b.c C\0:\0\\\0A\0l\0>".to_vec();
        super::blank(&mut program, ["C:\\Al"]);
        assert_eq!(program, b"<_____\\a.rs _____/b.c __________>");
    }
}
