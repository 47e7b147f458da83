package io.memtrace.benchmarks.workloads;

import io.memtrace.benchmarks.programs.Loops;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A Netty echo server on the loopback address, and its client. A unit is one message. */
final class EchoServer implements Workload {
  private static final int CONNECTIONS = 16;
  private static final int EXCHANGES = 100;
  private static final byte[] MESSAGE = new byte[512];

  @ChannelHandler.Sharable
  private static final class Echo extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      var unused = context.writeAndFlush(message, context.voidPromise());
    }
  }

  private final List<Socket> clients = new ArrayList<>();

  EchoServer() throws IOException, InterruptedException {
    EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    SocketAddress address =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childHandler(new Echo())
            .bind(InetAddress.getLoopbackAddress(), 0)
            .sync()
            .channel()
            .localAddress();
    for (int i = 0; i < CONNECTIONS; i++) {
      Socket client = new Socket();
      client.connect(address);
      clients.add(client);
    }
  }

  @Override
  public int step() throws IOException {
    for (int i = 0; i < EXCHANGES; i++) {
      exchange();
    }
    return EXCHANGES * CONNECTIONS;
  }

  private void exchange() throws IOException {
    for (Socket client : clients) {
      client.getOutputStream().write(MESSAGE);
    }
    for (Socket client : clients) {
      if (client.getInputStream().readNBytes(MESSAGE, 0, MESSAGE.length) < MESSAGE.length) {
        throw new IOException("the server closed a connection");
      }
    }
  }

  @Override
  public long clientNanos() {
    return Loops.threadNanos();
  }
}
