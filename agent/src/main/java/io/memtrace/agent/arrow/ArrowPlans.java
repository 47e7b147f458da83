package io.memtrace.agent.arrow;

import static io.memtrace.agent.arrow.ArrowCall.Role.ALLOCATE;
import static io.memtrace.agent.arrow.ArrowCall.Role.CHANGE_OWNER;
import static io.memtrace.agent.arrow.ArrowCall.Role.REFUSE;
import static io.memtrace.agent.arrow.ArrowCall.Role.RELEASE;
import static io.memtrace.agent.arrow.ArrowCall.Role.RESERVE;
import static io.memtrace.agent.arrow.ArrowCall.Role.WRAP_FOREIGN;

import io.memtrace.agent.pool.ClassPlan;
import io.memtrace.agent.pool.PoolLibrary;
import io.memtrace.agent.pool.PoolMark;
import io.memtrace.agent.pool.PoolSpace;
import java.util.List;

/** The classes of Arrow that change. They lie above the choice of Netty's or another's memory. */
final class ArrowPlans {
  private static final String MANAGER = "memory/AllocationManager";
  private static final String NEW_MANAGER = "newAllocationManager(L%memory/BaseAllocator;J)L";

  static final PoolLibrary LIBRARY =
      new PoolLibrary(
          "Arrow",
          PoolSpace.ARROW,
          "memory/ArrowBuf",
          List.of(ArrowHooks.class, AllocatorNames.class, TrackedMemory.class),
          List.of(
              new ClassPlan("memory/BaseAllocator")
                  .comesWith(MANAGER)
                  .wraps("name")
                  .hook(ALLOCATE, NEW_MANAGER)
                  .hook(PoolMark.ARROW, NEW_MANAGER)
                  .hook(REFUSE, "static createErrorMsg(L%memory/BufferAllocator;JJ)")
                  .hookCallers(
                      "allocateBytes",
                      WRAP_FOREIGN,
                      "wrapForeignAllocation(L%memory/ForeignAllocation;)L%memory/ArrowBuf;"),
              new ClassPlan("memory/BaseAllocator$Reservation")
                  .hookCallers("allocateBytes", RESERVE, "reserve(I)Z", "reserve(J)Z"),
              new ClassPlan(MANAGER)
                  .extend(TrackedMemory.class)
                  .needs("map:L%memory/LowCostIdentityHashMap;")
                  .hook(RELEASE, "release(L%memory/BufferLedger;)V")
                  .hook(CHANGE_OWNER, "setOwningLedger(L%memory/BufferLedger;)V"),
              new ClassPlan("memory/BufferLedger")
                  .needs("getAllocator()L%memory/BufferAllocator;")
                  .wraps("allocationManager")));

  private ArrowPlans() {}
}
