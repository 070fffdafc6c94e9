//! Checks a level that is given as text.

use std::ffi::{CStr, CString, c_char};
use std::{ptr, slice};

use segdist::level::Checker;

use crate::pointers::{Input, Output};
use crate::status::{Failure, Outcome, SegdistStatus, guarded};

/// # Safety
///
/// Unless they are null, `level` must reach `length` bytes while they are used, and `settings` a NUL.
pub unsafe fn level_and_checker<'a>(
    level: *const c_char,
    length: usize,
    settings: *const c_char,
) -> Outcome<(&'a [u8], Checker)> {
    // SAFETY: the caller promised.
    let (bytes, settings) = unsafe {
        Input::<u8>::new("level", level, length)?;
        Input::<u8>::new("settings", settings, 1)?;
        let bytes = if length == 0 { &[] } else { slice::from_raw_parts(level.cast::<u8>(), length) };
        (bytes, CStr::from_ptr(settings).to_str())
    };
    let settings = settings.map_err(|error| Failure::invalid(format!("settings: {error}")))?;
    Ok((bytes, Checker::from_json(settings)?))
}

/// Checks a level of `length` bytes, in any format that `segdist check` reads.
///
/// `settings` is a JSON object that ends in NUL, with a member for each flag, such as
/// `{"radius": 0.5, "reach": true}`. `report` gets the JSON of `segdist check`, for you to pass to
/// `segdist_free_report`. If the call fails, it gets null and `passed` gets false.
///
/// `passed` is also false if the report's "verdict" is "undecided". Its "doubts" then say why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_check_level(
    level: *const c_char,
    length: usize,
    settings: *const c_char,
    passed: *mut bool,
    report: *mut *mut c_char,
) -> SegdistStatus {
    // SAFETY: the header's contract is that each pointer reaches the values that this function names.
    guarded(|| unsafe {
        let passed = Output::new("passed", passed, 1).inspect(|passed| passed.set(0, false));
        let report = Output::new("report", report, 1).inspect(|report| report.set(0, ptr::null_mut()));
        let (passed, report) = (passed?, report?);
        let (bytes, checker) = level_and_checker(level, length, settings)?;
        let checked = checker.read(bytes)?;
        // JSON escapes every NUL.
        report.set(0, CString::new(checked.to_json("level")).unwrap_or_default().into_raw());
        passed.set(0, checked.passed());
        Ok(())
    })
}

/// Frees a report of `segdist_check_level`, which must be unchanged. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn segdist_free_report(report: *mut c_char) {
    if !report.is_null() {
        // SAFETY: it came from `into_raw`.
        drop(unsafe { CString::from_raw(report) });
    }
}
