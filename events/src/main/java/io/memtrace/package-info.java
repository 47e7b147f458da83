/**
 * The library's whole API. Every method may be called on any thread unless it says otherwise, and
 * none throws: a null argument or a negative size is logged once and ignored.
 */
@NullMarked
package io.memtrace;

import org.jspecify.annotations.NullMarked;
