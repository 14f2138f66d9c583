//! Files on disk, as the command's world has them.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::vm::world::header_length;

/// How many milliseconds to wait for a lock. Whoever keeps one for longer is not writing a header.
const LOCK_WAIT: usize = 1000;

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    refuse_folder(path)?;
    Ok(Box::new(File::open(path)?))
}

/// Windows would say only that access is denied.
fn refuse_folder(path: &Path) -> io::Result<()> {
    if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(()) }
}

pub fn identify(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

/// A plain file is replaced as a whole, or not at all. Anything else is written where it stands.
pub fn write(path: &Path, text: &str, append: bool) -> io::Result<()> {
    refuse_folder(path)?;
    // Following a link keeps it a link.
    let target = identify(path);
    let streams: [(_, &mut dyn Write); 2] =
        [("/dev/stdout", &mut io::stdout()), ("/dev/stderr", &mut io::stderr())];
    for (name, stream) in streams {
        // The stream may be redirected to a file, in which it has its own place.
        if target == identify(name.as_ref()) {
            return stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
        }
    }
    let old = fs::metadata(&target).ok();
    let is_descriptor =
        path.parent().is_some_and(|it| identify(it) == identify("/dev/fd".as_ref()));
    if append || is_descriptor || old.as_ref().is_some_and(|old| !old.is_file()) {
        return File::options().append(true).create(true).open(path)?.write_all(text.as_bytes());
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let folder = target.parent().unwrap_or(&target);
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.persist(&target)?;
    Ok(())
}

/// An [`Appender`](crate::Appender). The file that it writes is the one that it has checked, whatever
/// happens to the name meanwhile.
pub fn append_after(path: &Path, header: &[u8], text: &str, is_first: bool) -> io::Result<bool> {
    let may_begin = is_first || !path.exists();
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut length = header_length(&file, header, may_begin)?;
    if length.is_some_and(|length| length < header.len()) {
        // Two processes may find the file empty at once.
        let is_busy = |_: &_| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        (0..LOCK_WAIT).take_while(is_busy).for_each(|_| thread::sleep(Duration::from_millis(1)));
        file.rewind()?;
        length = header_length(&file, header, may_begin)?;
    }
    let Some(length) = length else { return Ok(false) };
    file.write_all(&header[length..])?;
    file.write_all(text.as_bytes()).map(|()| true)
}
