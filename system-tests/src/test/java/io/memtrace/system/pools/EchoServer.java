package io.memtrace.system.pools;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.concurrent.TimeUnit;

/** A real server on the loopback address, which answers on a thread apart from its event loop. */
@SuppressWarnings("deprecation") // Netty 4.1 has no other way to choose an event loop or a thread.
final class EchoServer {
  static final int BUFFER = 3001;
  static final int LEAKED = 25;

  /** It leaks every fourth message. */
  private static final class Audit extends ChannelInboundHandlerAdapter {
    private int messages;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      context.fireChannelRead(messages++ % 4 == 0 ? ReferenceCountUtil.retain(message) : message);
    }
  }

  private EchoServer() {}

  static void serve() throws Exception {
    EventLoopGroup loop = new NioEventLoopGroup(1);
    EventExecutor worker = new DefaultEventExecutor();
    SocketAddress address =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.RCVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(BUFFER))
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    channel.pipeline().addLast(new Audit()).addLast(worker, new Fault.Echo());
                  }
                })
            .bind(InetAddress.getLoopbackAddress(), 0)
            .sync()
            .channel()
            .localAddress();
    try (Socket client = new Socket()) {
      client.connect(address);
      // A single byte cannot arrive in two reads.
      for (int i = 0; i < 4 * LEAKED; i++) {
        client.getOutputStream().write(i);
        if (client.getInputStream().read() != i) {
          throw new AssertionError("a wrong echo");
        }
      }
    }
    loop.shutdownGracefully(0, 1, TimeUnit.MINUTES).sync();
  }
}
