//! Every word that a player can see, by its key in `[words]`.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::ops::Index;
use std::sync::Arc;

/// Makes [`Word`] and its table, from groups of rows: a name, a key and the English.
macro_rules! words {
    ($($group:literal { $($name:ident $key:literal $english:literal)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Word { $($($name,)*)* }

        const ROWS: &[(Word, &str, &str)] = &[$($((Word::$name, $key, $english),)*)*];
        const GROUPS: &[(&str, &[Word])] = &[$(($group, &[$(Word::$name),*]),)*];
    };
}

words! {
    "The title" {
        Play "play" "Play"
        Continue "continue" "Continue"
        NewGame "new_game" "New game"
        StartAgain "start_again" "Start again, and lose your place?"
        Levels "levels" "Levels"
        Lab "lab" "Physics lab"
        Settings "settings" "Settings"
        Quit "quit" "Quit"
        Back "back" "Back"
        HintRun "hint_run" "{left} {right} run"
        HintJump "hint_jump" "{jump} jump"
        HintDash "hint_dash" "{action} dash"
        HintSprint "hint_sprint" "{action} sprint"
        HintAttack "hint_attack" "{attack} attack"
        HintPause "hint_pause" "{pause} pause"
        HintLab "hint_lab" "F1 lab tools"
    }
    "In a level" {
        Talk "talk" "Press {up} to talk"
        GoIn "go_in" "Press {up} to go in"
        SoundOff "sound_off" "Sound off ({key})"
        Resumed "resumed" "You are back at your checkpoint. Restart begins the level again."
        Assisted "assisted" "Assisted"
    }
    "The pause menu" {
        Paused "paused" "Paused"
        CarryOn "carry_on" "Carry on"
        Retry "retry" "Last checkpoint"
        ResetRoom "reset_room" "Reset the room"
        Restart "restart" "Restart level"
        SwapPhysics "swap_physics" "Swap physics"
        LabTools "lab_tools" "Lab tools"
        TitleScreen "title_screen" "Title screen"
    }
    "Results, the level select and the ending" {
        LevelClear "level_clear" "Level clear!"
        Time "time" "Time"
        Best "best" "Best {time}"
        NewBest "new_best" "New best!"
        Coins "coins" "Coins"
        AllCoins "all_coins" "All found!"
        MostCoins "most_coins" "Most yet!"
        Deaths "deaths" "Deaths"
        NoDeaths "no_deaths" "No deaths!"
        Par "par" "Par {time}"
        Gold "gold" "Gold"
        Silver "silver" "Silver"
        Bronze "bronze" "Bronze"
        NoMedal "no_medal" "No medal"
        SilverWithin "silver_within" "Silver within {time}"
        WasEdited "was_edited" "The level was edited, so this run is not saved"
        UsedTools "used_tools" "Lab tools were used, so this run is not saved"
        NextLevel "next_level" "Next level"
        Onward "onward" "Onward"
        PlayAgain "play_again" "Play again"
        Finished "finished" "Finished"
        NotFinished "not_finished" "Not finished yet"
        BeforeChange "before_change" "{time} before it changed"
        TheEnd "the_end" "The End"
        InAll "in_all" "In all"
        SoFar "so_far" "So far"
        Thanks "thanks" "Thank you for playing {title}"
        MadeWith "made_with" "Made with Surefoot"
    }
    "Settings" {
        Sounds "sounds" "Sounds"
        Music "music" "Music"
        Fullscreen "fullscreen" "Fullscreen"
        ReducedMotion "reduced_motion" "Reduced motion"
        Ghost "ghost" "Ghost of your best run"
        GameSpeed "game_speed" "Game speed"
        NoHarm "no_harm" "Take no harm"
        Keys "keys" "Keys"
        Gamepad "gamepad" "Gamepad"
        PressKey "press_key" "Press a key"
        PressButton "press_button" "Press a button"
        Reset "reset" "Reset"
        Left "left" "Left"
        Right "right" "Right"
        Up "up" "Up"
        Down "down" "Down"
        Jump "jump" "Jump"
        Action "action" "Dash or sprint"
        Attack "attack" "Attack"
    }
    "Keys" {
        KeyPair "key_pair" "{left} and {right}"
        KeySpace "key_space" "Space"
        KeyEscape "key_escape" "Esc"
        KeyTab "key_tab" "Tab"
        KeyBackspace "key_backspace" "Backspace"
        KeyInsert "key_insert" "Insert"
        KeyDelete "key_delete" "Delete"
        KeyHome "key_home" "Home"
        KeyEnd "key_end" "End"
        KeyPageUp "key_page_up" "Page Up"
        KeyPageDown "key_page_down" "Page Down"
        KeyShift "key_shift" "Shift"
        KeyCtrl "key_ctrl" "Ctrl"
        KeyAlt "key_alt" "Alt"
        KeyOnLeft "key_on_left" "Left {key}"
        KeyOnRight "key_on_right" "Right {key}"
        KeyOnKeypad "key_on_keypad" "Pad {key}"
    }
    "What signs call a gamepad's buttons and the touch controls" {
        WayLeft "way_left" "left"
        WayRight "way_right" "right"
        WayUp "way_up" "up"
        WayDown "way_down" "down"
        PadStick "pad_stick" "the left stick"
        PadBottom "pad_bottom" "the bottom button"
        PadRight "pad_right" "the right button"
        PadLeft "pad_left" "the left button"
        PadTop "pad_top" "the top button"
        PadLeftBumper "pad_left_bumper" "the left bumper"
        PadRightBumper "pad_right_bumper" "the right bumper"
        PadLeftTrigger "pad_left_trigger" "the left trigger"
        PadRightTrigger "pad_right_trigger" "the right trigger"
        PadSelect "pad_select" "Select"
        PadStart "pad_start" "Start"
        TouchRun "touch_run" "your left thumb"
        TouchJump "touch_jump" "your right thumb"
        TouchAction "touch_action" "the » button"
        TouchAttack "touch_attack" "the star button"
        TouchPause "touch_pause" "the top left button"
        InPauseMenu "in_pause_menu" "“{row}” in the pause menu"
    }
    "Trouble with saves" {
        YourSettings "your_settings" "settings"
        YourProgress "your_progress" "progress"
        YourBestRun "your_best_run" "best run"
        YourTuning "your_tuning" "tuning"
        CannotSave "cannot_save" "Your {what} cannot be saved: {why}. The game keeps trying while it is open."
        CannotLoad "cannot_load" "Your {what} cannot be loaded or saved: {why}. The game keeps trying while it is open."
        SaveIsNewer "save_is_newer" "A newer version saved your {what}, so this one cannot. Update the game to carry on from there."
        SaveIsDamaged "save_is_damaged" "The file with your {what} was damaged, so a new one is begun. The old one is kept as {file}."
        SavingAgain "saving_again" "Saving works again."
        DiskFull "disk_full" "the disk is full. Make some room on it"
        FolderRefused "folder_refused" "the game may not use {folder}. Check that folder"
        NoHomeFolder "no_home_folder" "this account has no home folder"
        StorageFull "storage_full" "the browser's storage is full. Make some room in it"
        StorageBlocked "storage_blocked" "the browser blocks storage for this site. Allow cookies and site data"
    }
    "The web page. Its language is a tag such as fr or ja, and \\n parts a problem from its advice" {
        PageLanguage "page_language" "en"
        PageLoading "page_loading" "Loading {title}…"
        PageReload "page_reload" "Reload"
        PageDetails "page_details" "Details"
        PageNoScript "page_no_script" "The game needs JavaScript. Turn it on for this site, and reload."
        PageStalled "page_stalled" "The download has stalled.\nCheck your connection. Then wait a little longer, or reload."
        PageCut "page_cut" "The game did not download in full.\nCheck your connection, and reload."
        PageCrashed "page_crashed" "The game has stopped, through a fault of its own.\nReload to carry on. Your saved progress is kept."
        PageOldBrowser "page_old_browser" "This browser cannot run the game.\nUpdate it, or try another one."
        PageUpdating "page_updating" "The game is being updated.\nWait a minute, and reload. If it stays so, tell whoever runs this site to upload all of its files."
        PageMissing "page_missing" "The game is missing from this site.\nTry again later. If it stays missing, tell whoever runs this site."
        PageDamaged "page_damaged" "The game is damaged, or did not download in full.\nIf a reload does not help, tell whoever runs this site."
        PageDrop "page_drop" "Or drop a game's zip here to play it."
        PageRefused "page_refused" "That file cannot be played."
        PageFromFile "page_from_file" "The game cannot run from a file.\nServe this folder with a web server, and open it from there."
        PageNoWebgl "page_no_webgl" "The game needs WebGL, and this browser has it turned off or lacks it.\nTurn on hardware acceleration in its settings and reload, or try another browser."
        PageLostGraphics "page_lost_graphics" "The browser has shut down the game's graphics.\nClose some other tabs, and reload. Your saved progress is kept."
    }
}

impl Word {
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.0)
    }

    pub fn key(self) -> &'static str {
        ROWS[self as usize].1
    }

    pub fn english(self) -> &'static str {
        ROWS[self as usize].2
    }

    /// Whether the browser shows it, in a font of its own, and not the game.
    pub fn is_of_page(self) -> bool {
        self >= Self::PageLanguage
    }
}

/// A game's own words, and the English for the rest. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words(pub(super) Arc<BTreeMap<Word, String>>);

impl Index<Word> for Words {
    type Output = str;

    fn index(&self, word: Word) -> &str {
        self.0.get(&word).map_or(word.english(), String::as_str)
    }
}

impl Words {
    /// The word with its placeholders filled in. The values are in the order of the English's.
    pub fn with(&self, word: Word, values: &[&dyn Display]) -> String {
        fill(&self[word], |name, _| {
            let place = placeholders(word.english()).position(|it| it == name)?;
            values.get(place).map(ToString::to_string)
        })
    }

    /// Those that the game has set.
    pub fn own(&self) -> impl Iterator<Item = (Word, &str)> {
        self.0.iter().map(|(word, text)| (*word, text.as_str()))
    }

    /// The whole of `[words]` in English, as TOML, with `mark` in front of each line that sets something.
    pub fn table(mark: &str) -> String {
        let mut table = format!("{mark}[words]\n");
        for (group, words) in GROUPS {
            let _ = writeln!(table, "\n## {group}");
            for word in *words {
                let text = serde_json::Value::from(word.english());
                let _ = writeln!(table, "{mark}{} = {text}", word.key());
            }
        }
        table
    }
}

/// What lies between braces in a text.
pub(super) fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    (text.split('{').skip(1)).filter_map(|piece| Some(piece.split_once('}')?.0))
}

/// The text with each `{name}` that has a value filled in. `value` is given the name, and the text
/// before it. Any other braces are left as they are.
pub(crate) fn fill(text: &str, value: impl Fn(&str, &str) -> Option<String>) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let named = piece.split_once('}');
        match named.and_then(|(name, rest)| Some((value(name, &filled)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{", piece]),
        }
    }
    filled
}
