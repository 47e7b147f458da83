// It includes nothing, so that it builds against any system's C++ library.
extern "C" long call_new_and_catch(unsigned long bytes) {
  try {
    operator delete(operator new(bytes));
    return 0;
  } catch (...) {
    return 1;
  }
}
