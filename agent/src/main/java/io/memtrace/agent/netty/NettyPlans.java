package io.memtrace.agent.netty;

import static io.memtrace.agent.netty.NettyCall.Role.CALL_HANDLER;
import static io.memtrace.agent.netty.NettyCall.Role.CHECK_LIMIT;
import static io.memtrace.agent.netty.NettyCall.Role.CHOOSE_HANDLER;
import static io.memtrace.agent.netty.NettyCall.Role.FREE;
import static io.memtrace.agent.netty.NettyCall.Role.RELEASE;
import static io.memtrace.agent.netty.NettyCall.Role.RETAIN;
import static io.memtrace.agent.netty.NettyCall.Role.SEND;
import static io.memtrace.agent.netty.NettyCall.Role.SIZE_POOLED;
import static io.memtrace.agent.netty.NettyCall.Role.SIZE_UNPOOLED;

import io.memtrace.agent.pool.ClassPlan;
import io.memtrace.agent.pool.PoolLibrary;
import io.memtrace.agent.pool.PoolMark;
import io.memtrace.agent.pool.PoolSpace;
import java.util.ArrayList;
import java.util.List;

/**
 * The classes of Netty 4.1 and 4.2 that change. A buffer's allocation and its free are hooked in
 * one class, so the JVM cannot load one without the other.
 */
final class NettyPlans {
  private static final String COUNTED = "buffer/AbstractReferenceCountedByteBuf";
  private static final String ADAPTIVE = "buffer/AdaptivePoolingAllocator$AdaptiveByteBuf";
  private static final String ADAPTIVE_CHUNKS =
      "buffer/AdaptiveByteBufAllocator$DirectChunkAllocator";
  private static final String POOLED_CHUNKS = "buffer/PoolArena$DirectArena";

  static final PoolLibrary LIBRARY =
      new PoolLibrary(
          "Netty",
          PoolSpace.NETTY,
          COUNTED,
          List.of(
              BufferHooks.class,
              HandlerCalls.class,
              Place.class,
              References.class,
              Holders.class,
              Holders.Holder.class,
              TrackedBuffer.class),
          all());

  private NettyPlans() {}

  private static List<ClassPlan> all() {
    List<ClassPlan> plans = new ArrayList<>(buffers());
    plans.addAll(memory());
    plans.addAll(holders());
    plans.addAll(views());
    plans.addAll(messages());
    return plans;
  }

  private static List<ClassPlan> buffers() {
    return List.of(
        new ClassPlan("buffer/ByteBuf").extend(TrackedBuffer.class),
        pooled("buffer/PooledByteBuf", "init0(").comesWith(POOLED_CHUNKS),
        pooled(ADAPTIVE, "init(").comesWith(ADAPTIVE_CHUNKS),
        new ClassPlan("buffer/AdaptiveByteBufAllocator").comesWith(ADAPTIVE),
        new ClassPlan("buffer/UnpooledDirectByteBuf")
            .needs("capacity:I", "doNotFree:Z")
            .hook(SIZE_UNPOOLED, "setByteBuffer(Ljava/nio/ByteBuffer;Z", "setByteBuffer(L%util/")
            .hook(FREE, "deallocate()V")
            .hook(PoolMark.NETTY, "allocateDirect(I", "allocateDirectBuffer(I"));
  }

  private static ClassPlan pooled(String name, String init) {
    return new ClassPlan(name)
        .needs("length:I")
        .hook(SIZE_POOLED, init)
        .hook(SIZE_POOLED, "capacity(I)")
        .hook(FREE, "deallocate()V");
  }

  /** Where else it takes host memory, or refuses to. */
  private static List<ClassPlan> memory() {
    return List.of(
        new ClassPlan(POOLED_CHUNKS)
            .hook(PoolMark.NETTY, "newChunk(")
            .hook(PoolMark.NETTY, "newUnpooledChunk("),
        new ClassPlan(ADAPTIVE_CHUNKS).hook(PoolMark.NETTY, "allocate(II)"),
        new ClassPlan("buffer/UnpooledUnsafeNoCleanerDirectByteBuf")
            .hook(
                PoolMark.NETTY, "allocateDirect(I", "allocateDirectBuffer(I", "reallocateDirect("),
        new ClassPlan("util/internal/PlatformDependent")
            .hook(CHECK_LIMIT, "static incrementMemoryCounter(I)V"));
  }

  /** Where references to a buffer are made, handed on and given up. */
  private static List<ClassPlan> holders() {
    return List.of(
        new ClassPlan(COUNTED)
            .needs("refCnt()I")
            .hook(RETAIN, "retain()", "retain(I)")
            .hook(RELEASE, "release()Z", "release(I)Z"),
        new ClassPlan("channel/AbstractChannelHandlerContext")
            .hook(CHOOSE_HANDLER, "invokeHandler()Z")
            .hook(SEND, "write(Ljava/lang/Object;Z", "fireChannelRead(Ljava/lang/Object;)")
            .hookCallers("invokeHandler", CALL_HANDLER, ""));
  }

  /** The buffers that have no memory of their own. */
  private static List<ClassPlan> views() {
    return List.of(
        new ClassPlan("buffer/WrappedByteBuf").wraps("buf"),
        new ClassPlan("buffer/SwappedByteBuf").wraps("buf"),
        new ClassPlan("buffer/ReadOnlyByteBuf").wraps("buffer"),
        new ClassPlan("buffer/DuplicatedByteBuf").wraps("buffer"),
        new ClassPlan("buffer/AbstractUnpooledSlicedByteBuf").wraps("buffer"),
        new ClassPlan("buffer/AbstractPooledDerivedByteBuf").wraps("rootParent"),
        new ClassPlan("buffer/CompositeByteBuf").wraps("components"),
        new ClassPlan("buffer/CompositeByteBuf$Component").wraps("buf"),
        new ClassPlan("buffer/WrappedCompositeByteBuf").wraps("wrapped"),
        new ClassPlan("buffer/FixedCompositeByteBuf").wraps("buffers"));
  }

  /** A hook cannot call a message's {@code content()}, which in one of Netty's reads a file. */
  private static List<ClassPlan> messages() {
    return List.of(
        message("buffer/DefaultByteBufHolder", "data"),
        message("channel/DefaultAddressedEnvelope", "message"),
        message("handler/codec/http/DefaultHttpContent", "content"),
        message("handler/codec/http/DefaultFullHttpRequest", "content"),
        message("handler/codec/http/DefaultFullHttpResponse", "content"),
        message("handler/codec/http/HttpObjectAggregator$AggregatedFullHttpMessage", "content"),
        message("handler/codec/http2/DefaultHttp2DataFrame", "content"),
        message("handler/codec/mqtt/MqttMessage", "payload"));
  }

  private static ClassPlan message(String name, String field) {
    return new ClassPlan(name).wraps(field).optional();
  }
}
