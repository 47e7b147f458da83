package io.memtrace.internal.jfr;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Registered;
import jdk.jfr.SettingDefinition;
import jdk.jfr.StackTrace;

@Name("memtrace.Reading")
@Label("Reading")
@Description("Resident size, and the device usage last read on an application thread")
@Category({"memtrace", "Readings"})
@Period("1 s")
@StackTrace(false)
@Registered(false)
final class ReadingEvent extends Event {
  @Label("Library Copy")
  @Description("Which copy of the library in this JVM wrote it, from 0")
  int copy;

  @Label("Resident")
  @Description("0 if it cannot be read")
  @DataAmount
  long resident;

  @Label("Peak Resident")
  @Description("0 if it cannot be read")
  @DataAmount
  long peakResident;

  @Label("Device Read")
  @Description("A device was read since the last reading")
  boolean deviceRead;

  @Label("Device")
  int device;

  @Label("Device Used")
  @Description("The device's total minus free memory")
  @DataAmount
  long deviceUsed;

  /** Declares the setting. It filters nothing here; {@link BlockReadings} obeys it. */
  @Name("blocks")
  @Label("Blocks")
  @Description("Which blocks are read: budget, all or none")
  @SettingDefinition
  boolean blocks(BlocksSetting setting) {
    return true;
  }
}
