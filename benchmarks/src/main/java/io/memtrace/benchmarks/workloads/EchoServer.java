package io.memtrace.benchmarks.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A Netty echo server on the loopback address, and its client. For each line of input the client
 * sends so many messages, and prints the CPU time that all other Java threads took for each.
 */
public final class EchoServer {
  private static final int CONNECTIONS = 16;
  private static final byte[] MESSAGE = new byte[512];
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  @ChannelHandler.Sharable
  private static final class Echo extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      var unused = context.writeAndFlush(message, context.voidPromise());
    }
  }

  private EchoServer() {}

  public static void main(String[] arguments) throws Exception {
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
    List<Socket> clients = new ArrayList<>();
    for (int i = 0; i < CONNECTIONS; i++) {
      Socket client = new Socket();
      client.connect(address);
      clients.add(client);
    }
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      int rounds = Integer.parseInt(line) / CONNECTIONS;
      long start = serverNanos();
      for (int i = 0; i < rounds; i++) {
        exchange(clients);
      }
      System.out.println((double) (serverNanos() - start) / rounds / CONNECTIONS);
    }
    System.exit(0);
  }

  private static void exchange(List<Socket> clients) throws IOException {
    for (Socket client : clients) {
      client.getOutputStream().write(MESSAGE);
    }
    for (Socket client : clients) {
      if (client.getInputStream().readNBytes(MESSAGE, 0, MESSAGE.length) < MESSAGE.length) {
        throw new IOException("the server closed a connection");
      }
    }
  }

  /** It includes JFR's and memtrace's own threads. */
  private static long serverNanos() {
    long all = LongStream.of(THREADS.getAllThreadIds()).map(THREADS::getThreadCpuTime).sum();
    return all - THREADS.getCurrentThreadCpuTime();
  }
}
