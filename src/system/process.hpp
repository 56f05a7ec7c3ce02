#pragma once

#include <string_view>

// What only a program may ask of the operating system, since it touches the whole process.

namespace eigenweave::os {

/// Keeps freed memory for reuse, rather than handing its pages back.
void keep_freed_memory();

bool standard_error_is_terminal();

/// These two are safe in a signal handler, as stdio is not.
void write_standard_error(std::string_view words);
void remove_file(const char* path);

/// Calls `handler` on each signal that would end the program, unless it is ignored, as under nohup. A file past its
/// size limit becomes an error like a full disk.
void handle_interrupts(void (*handler)(int number));

/// While it is held, this thread's write to a pipe that has no reader fails, and the signal waits.
void hold_broken_pipe(bool held);
bool broken_pipe_waits();

}  // namespace eigenweave::os
