package io.memtrace.system.pools;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.DefaultByteBufHolder;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.FixedLengthFrameDecoder;
import io.netty.util.ReferenceCountUtil;
import java.util.List;
import java.util.function.Function;

/** Pipelines that each leak one buffer, and what is to be named for it. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for these writes.
enum Fault {
  FORGOTTEN("Fault$Forget.channelRead"),
  RETAINED_AND_PASSED_ON("Fault$Retain.channelRead:N"),
  RETAINED_AND_WRITTEN("Fault$Retain.channelRead:N"),
  RETAINED_AND_RELEASED_ON_ANOTHER_THREAD("Fault$Retain.channelRead:N"),
  FORGOTTEN_AFTER_A_MATCHED_RETAIN("Fault$Forget.channelRead"),
  SLICE_FORGOTTEN("Fault$Forget.channelRead"),
  ONE_FRAME_FORGOTTEN("Fault$ForgetFirst.channelRead"),
  HALF_A_FRAME_LEFT("FixedLengthFrameDecoder.channelRead"),
  FORGOTTEN_IN_A_HOLDER("Fault$Forget.channelRead"),
  FORGOTTEN_IN_A_COMPOSITE("Fault$Forget.channelRead"),
  FORGOTTEN_AFTER_IT_GREW("Fault$Forget.channelRead"),
  FORGOTTEN_ON_THE_WAY_OUT("Fault$ForgetWrite.write");

  /** With N in place of the line of a {@code retain}. */
  final String lastSeen;

  Fault(String lastSeen) {
    this.lastSeen = lastSeen;
  }

  /** A size by which to know its buffer, also in a sum with others'. */
  int bytes() {
    return 8192 + (2 << ordinal());
  }

  static final class Pipelines {
    private Pipelines() {}

    static List<ChannelHandler> of(Fault fault) {
      return switch (fault) {
        case FORGOTTEN -> List.of(new Pass(buffer -> buffer), new Forget(), new Release());
        case RETAINED_AND_PASSED_ON -> List.of(new Lend(), new Retain(), new Release());
        case RETAINED_AND_WRITTEN -> List.of(new Copy(), new Retain(), new Echo());
        case RETAINED_AND_RELEASED_ON_ANOTHER_THREAD -> List.of(new Retain(), new Offload());
        case FORGOTTEN_AFTER_A_MATCHED_RETAIN -> List.of(new Lend(), new Forget());
        case SLICE_FORGOTTEN -> List.of(new Pass(Pipelines::sliced), new Forget());
        case ONE_FRAME_FORGOTTEN -> List.of(new FixedLengthFrameDecoder(1), new ForgetFirst());
        case HALF_A_FRAME_LEFT ->
            List.of(new Pass(buffer -> buffer), new FixedLengthFrameDecoder(3), new Release());
        case FORGOTTEN_IN_A_HOLDER -> List.of(new Pass(DefaultByteBufHolder::new), new Forget());
        case FORGOTTEN_IN_A_COMPOSITE -> List.of(new Pass(Pipelines::composed), new Forget());
        case FORGOTTEN_AFTER_IT_GREW -> List.of(new Forget());
        case FORGOTTEN_ON_THE_WAY_OUT -> List.of(new ForgetWrite(), new Echo());
      };
    }

    private static Object sliced(ByteBuf buffer) {
      ByteBuf slice = buffer.retainedSlice().duplicate().asReadOnly();
      buffer.release();
      return slice;
    }

    private static Object composed(ByteBuf buffer) {
      return buffer.alloc().compositeBuffer().addComponent(true, buffer);
    }
  }

  static final class Pass extends ChannelInboundHandlerAdapter {
    private final Function<ByteBuf, Object> change;

    Pass(Function<ByteBuf, Object> change) {
      this.change = change;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      context.fireChannelRead(change.apply((ByteBuf) message));
    }
  }

  /** Its superclass releases the buffer afterwards, so its {@code retain} is right. */
  static final class Lend extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf buffer) {
      context.fireChannelRead(buffer.retain());
    }
  }

  static final class Retain extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      context.fireChannelRead(ReferenceCountUtil.retain(message));
    }
  }

  static final class Release extends SimpleChannelInboundHandler<Object> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {}
  }

  static final class Offload extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
      Thread worker = new Thread(() -> ReferenceCountUtil.release(message));
      worker.start();
      worker.join();
    }
  }

  static final class Forget extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      if (message instanceof ByteBuf buffer
          && buffer.capacity() == FORGOTTEN_AFTER_IT_GREW.bytes() / 2) {
        buffer.capacity(FORGOTTEN_AFTER_IT_GREW.bytes());
      }
    }
  }

  static final class ForgetFirst extends ChannelInboundHandlerAdapter {
    private int frames;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      if (frames++ > 0) {
        ReferenceCountUtil.release(message);
      }
    }
  }

  static final class Echo extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      context.writeAndFlush(message);
    }
  }

  /** Like an encrypting handler, it releases what it was given only as it is flushed. */
  static final class Copy extends ChannelOutboundHandlerAdapter {
    private Object waiting;

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
      waiting = message;
    }

    @Override
    public void flush(ChannelHandlerContext context) {
      ReferenceCountUtil.release(waiting);
    }
  }

  static final class ForgetWrite extends ChannelOutboundHandlerAdapter {
    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {}
  }
}
