// An OpenCL layer that makes calls fail on request. A test links it, and names it in OPENCL_LAYERS.
// DEVICE_ANSWER='QUESTION VALUE', both hexadecimal, replaces one 64-bit answer of clGetDeviceInfo.
#pragma once

struct Fault {
  const char* function = nullptr; ///< Null for every function that can run out of resources.
  int code = 0;
  int callsBefore = 0; ///< This many such calls succeed first.
  bool lasts = false;  ///< All later ones fail too.
};

void injectFault(const Fault& fault);
/// The next command that `function` enqueues runs, but its event says that it failed. No call does.
void failNextCommand(const char* function, int code);
/// How often the function has been called.
int callsOf(const char* function);
/// Returns the first function that was made to fail, or null.
const char* withdrawFault();
/// References to OpenCL objects, and SVM allocations, that have not been released.
int heldReferences();
