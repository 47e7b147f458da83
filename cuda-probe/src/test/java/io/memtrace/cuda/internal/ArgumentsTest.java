package io.memtrace.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import jcuda.CudaException;
import jcuda.Pointer;
import org.junit.jupiter.api.Test;

class ArgumentsTest {
  @Test
  void anAddressMayLieInTheOffsetOfANullPointerButNotOfAJavaArray() {
    assertThat(Handles.address(new Pointer().withByteOffset(4096))).isEqualTo(4096);
    assertThat(Handles.address(Pointer.to(new byte[8192]).withByteOffset(4096))).isZero();
    assertThat(Handles.address(Pointer.to(new Pointer()).withByteOffset(8))).isZero();
  }

  @Test
  void absurdSizesSaturate() {
    assertThat(Sizes.product(1L << 20, 1L << 20, 3)).isEqualTo(3L << 40);
    assertThat(Sizes.product(1L << 32, 1L << 32)).isEqualTo(Long.MAX_VALUE);
    assertThat(Sizes.product(-1)).isEqualTo(Long.MAX_VALUE);
    assertThat(Sizes.product(-1, 0)).isZero();
  }

  @Test
  void anExceptionGivesTheStatusThatItsMessageNames() {
    assertThat(Status.of(new CudaException("cudaErrorMemoryAllocation"))).isEqualTo(2);
    assertThat(Status.of(new CudaException("CUDA_ERROR_OUT_OF_MEMORY"))).isEqualTo(2);
    assertThat(Status.of(new CudaException("CUDA_ERROR_ILLEGAL_ADDRESS"))).isEqualTo(700);
    assertThat(Status.of(new CudaException(null))).isEqualTo(Status.OTHER);
    assertThat(Status.of(new IllegalStateException("CUDA_ERROR_OUT_OF_MEMORY")))
        .isEqualTo(Status.OTHER);
  }
}
