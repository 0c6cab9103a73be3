//! Writes a file whole or not at all: beside its place first, and then renamed into it.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// Fails as `replace` would for a missing folder or a lack of permission, and changes nothing.
pub fn check(path: &Path) -> io::Result<()> {
    let _held = hold_signals();
    let path = behind_links(path);
    // A rename would get past a file's own protection, so ask the file.
    match OpenOptions::new().write(true).open(&path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => draft_beside(&path).map(drop),
    }
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _held = hold_signals();
    let path = behind_links(path);
    let mut draft = draft_beside(&path)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// Deletes itself when dropped. It is opened here, as any new file is, since `tempfile`'s own are private.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    Builder::new().prefix(".quadlife-").make_in(folder, |draft| fs::File::create_new(draft))
}

/// A symbolic link stays a link, even one to a file that does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    // Opening the file reports a loop.
    std::iter::successors(Some(path.into()), follow).take(64).last().unwrap_or_default()
}

/// Ctrl-C and its like wait until this is dropped, so they never strand a draft.
struct Held(#[cfg(unix)] Option<nix::sys::signal::SigSet>);

#[cfg(unix)]
fn hold_signals() -> Held {
    use nix::sys::signal::{SigSet, SigmaskHow};
    Held(SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK).ok())
}

#[cfg(not(unix))]
fn hold_signals() -> Held {
    Held()
}

#[cfg(unix)]
impl Drop for Held {
    fn drop(&mut self) {
        if let Some(before) = self.0 {
            let _ = before.thread_set_mask();
        }
    }
}
