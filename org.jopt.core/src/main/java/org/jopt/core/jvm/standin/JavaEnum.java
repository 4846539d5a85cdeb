package org.jopt.core.jvm.standin;

abstract class JavaEnum {
  private final String name;
  private final int ordinal;

  JavaEnum(String name, int ordinal) {
    this.name = name;
    this.ordinal = ordinal;
  }

  public final String name() {
    return name;
  }

  public final int ordinal() {
    return ordinal;
  }

  @Override
  public String toString() {
    return name;
  }
}
