package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.UsageException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sizes and counts as people type them. */
final class Amounts {
  private static final Pattern AMOUNT =
      Pattern.compile(
          "\\h*([-+]?(?:\\d[\\d_,]*\\.?\\d*|\\.\\d+)(?:e[-+]?\\d{1,2})?)\\h*([a-z]*)\\h*");
  private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}(,\\d{3})+");
  private static final Pattern UNIT = Pattern.compile("(?:bytes?|b)?|([kmgtp])(ib|i|b|)");

  private Amounts() {}

  /** 4MiB, 4Mi and the JVM's 4m are binary; 4MB is decimal. A part of a byte is dropped. */
  static long size(String text) {
    String advice = "a size like 4096, 4MiB, 1.5g or 4MB";
    Matcher amount = match(text, advice);
    Matcher unit = UNIT.matcher(amount.group(2));
    if (!unit.matches()) {
      throw refusal(text, advice);
    }
    if (unit.group(1) == null) {
      return whole(number(amount), text, "a whole number of bytes");
    }
    if (amount.group(1).contains(",")) {
      throw refusal(text, "clear: a comma may mark decimals or thousands. Write 1.5MiB or 1500MiB");
    }
    BigDecimal base = BigDecimal.valueOf(unit.group(2).equals("b") ? 1000 : 1024);
    BigDecimal bytes = number(amount).multiply(base.pow("kmgtp".indexOf(unit.group(1)) + 1));
    return whole(bytes.setScale(0, RoundingMode.FLOOR), text, "below 8 EiB");
  }

  static long count(String text) {
    String advice = "a whole number like 0 or 1500";
    Matcher amount = match(text, advice);
    if (!amount.group(2).isEmpty()) {
      throw refusal(text, advice);
    }
    return whole(number(amount), text, advice);
  }

  private static Matcher match(String text, String advice) {
    Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
    if (!amount.matches()
        || (amount.group(1).contains(",") && !GROUPED.matcher(amount.group(1)).matches())) {
      throw refusal(text, advice);
    }
    return amount;
  }

  private static BigDecimal number(Matcher amount) {
    return new BigDecimal(amount.group(1).replaceAll("[_,]", ""));
  }

  private static long whole(BigDecimal number, String text, String advice) {
    try {
      return number.longValueExact();
    } catch (ArithmeticException e) {
      throw refusal(text, advice);
    }
  }

  private static UsageException refusal(String text, String advice) {
    return new UsageException("'" + text + "' is not " + advice);
  }
}
