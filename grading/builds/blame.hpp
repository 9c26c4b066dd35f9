#pragma once

#include <string>

#include "grading/builds/diagnosis.hpp"

// Errors in C and C++ that the student's own machine may well not have given.
namespace grading::builds {

// Whether the student's code has a function, a variable, a type or a macro of that name.
bool is_declared(const std::string& name, const Sources& sources);

// The name that an error says is undeclared or undefined; empty for any other error.
std::string unknown_name_in(const Diagnostic& error);

// What the error shows the program to need that this machine's libraries lack, such as "Win32".
// Empty if it is the student's own.
std::string library_behind(const Diagnostic& error, const BuildLog& log, const Sources& sources);

// Whether it lies in a file that was not handed in, and no line of the student's led there; or is
// only that such a file has taken one of the student's names, as Linux's take `index` and `y1`.
bool is_outside_the_hand_in(const Diagnostic& error, const Sources& sources);

}  // namespace grading::builds
