module consumer {
  requires io.memtrace;
}
