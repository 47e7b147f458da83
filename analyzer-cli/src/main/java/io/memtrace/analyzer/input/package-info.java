/** From what the user named (files, folders, pipes and archives) to plain files of chunks. */
@NullMarked
package io.memtrace.analyzer.input;

import org.jspecify.annotations.NullMarked;
