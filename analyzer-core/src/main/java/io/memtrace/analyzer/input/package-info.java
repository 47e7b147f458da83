/** From what the user named (files, folders, pipes and archives) to plain files of chunks. */
package io.memtrace.analyzer.input;
