// The names of the libraries that memory is counted for. Libraries of one name are one library.
#pragma once

enum {
  // What the binding allocates is not counted.
  LIBRARY_NONE = 0,
  // The same, but a listed block that it reallocates stays with its library.
  LIBRARY_OF_BLOCK = -1,
  // As LIBRARY_NONE, and its calls of CUDA are not counted either: the Java hooks have them.
  LIBRARY_JCUDA = -2,
  // The id of "(other)", which stands for the libraries past the limit.
  LIBRARY_OTHER = 1,
};

int library_id(const char *name);

// For an id that library_id gave. It lasts for good.
const char *library_name(int id);
