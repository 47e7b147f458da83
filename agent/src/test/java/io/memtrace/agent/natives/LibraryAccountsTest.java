package io.memtrace.agent.natives;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryAccountsTest {
  @ParameterizedTest
  @CsvSource({
    "libz.so.1, libz.so.1",
    "libabsl_base.so.20220623, libabsl_base.so.20220623",
    "librocksdbjni13964402217553919284.so, librocksdbjni.so",
    "sqlite-3.54.1.0-0b7c1e52-9a41-4f0e-8d27-5c3a6e1f90ab-libsqlitejdbc.so, sqlite-3.54.1.0-libsqlitejdbc.so",
    "libzstd-jni-1.6.0-17405529118374650021.so, libzstd-jni-1.6.0.so"
  })
  void aLibraryThatWasUnpackedUnderARandomNameHasTheSameNameInEachRun(String file, String name) {
    assertThat(LibraryAccounts.withoutRandomPart(file)).isEqualTo(name);
  }
}
