package org.jopt.core.jvm;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;
import org.jopt.core.source.SizeLimit;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.ClassNode;

/**
 * The classes of the input.
 *
 * @param mainClass the internal name that a jar's manifest gives, or nothing
 */
record ClassFiles(Map<String, ClassNode> classes, String mainClass) {
  private static final int MAGIC = 0xCAFEBABE;
  private static final String TYPE = "\\[*+(?:[BCDFIJSZ]|L[^;\\[]++;)";
  private static final Pattern METHOD =
      Pattern.compile("\\((?:" + TYPE + ")*+\\)(?:V|" + TYPE + ")");

  static ClassFiles read(Path input) throws IOException {
    if (Files.isDirectory(input)) {
      return inFolder(input);
    }
    if (input.toString().toLowerCase(Locale.ROOT).endsWith(".class")) {
      ClassNode only = parse(SizeLimit.read(input), "this");
      return new ClassFiles(Map.of(only.name, only), "");
    }
    try (FileSystem jar = FileSystems.newFileSystem(input.toRealPath())) {
      return inFolder(jar.getPath("/"));
    } catch (ZipException | ProviderNotFoundException damaged) {
      throw new InputException(Origin.NONE, "this is not a jar, or it is damaged");
    }
  }

  private static ClassFiles inFolder(Path root) throws IOException {
    Map<String, ClassNode> classes = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.map(root::relativize).filter(ClassFiles::isClass).sorted().toList()) {
        ClassNode type = parse(SizeLimit.read(root.resolve(path)), path.toString());
        classes.putIfAbsent(type.name, type);
      }
    } catch (UncheckedIOException failure) {
      throw requireNonNull(failure.getCause());
    }
    if (classes.isEmpty()) {
      throw new InputException(Origin.NONE, "it holds no class file");
    }
    return new ClassFiles(classes, mainClass(root.resolve(JarFile.MANIFEST_NAME)));
  }

  /** What lies under META-INF replaces classes on later versions of Java. */
  private static boolean isClass(Path path) {
    return path.toString().endsWith(".class")
        && !path.startsWith("META-INF")
        && !path.endsWith("module-info.class");
  }

  private static String mainClass(Path manifest) throws IOException {
    if (!Files.exists(manifest)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(manifest)) {
      String name = new Manifest(in).getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      return name == null ? "" : name.strip().replace('.', '/');
    }
  }

  /** Throws unless the names and types that declare the class can be read. */
  private static void requireWellFormed(ClassNode type) {
    boolean sound =
        !type.name.isEmpty()
            && type.interfaces.stream().noneMatch(String::isEmpty)
            && type.fields.stream()
                .allMatch(field -> !field.name.isEmpty() && field.desc.matches(TYPE))
            && type.methods.stream()
                .allMatch(
                    method -> !method.name.isEmpty() && METHOD.matcher(method.desc).matches());
    if (!sound) {
      throw new IllegalArgumentException();
    }
  }

  private static ClassNode parse(byte[] bytes, String name) {
    if (bytes.length < Long.BYTES || ByteBuffer.wrap(bytes).getInt() != MAGIC) {
      throw new InputException(Origin.NONE, name + " is not a class file");
    }
    ClassNode type =
        new ClassNode(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String generic, String[] exceptions) {
            MethodVisitor node = super.visitMethod(access, method, descriptor, generic, exceptions);
            boolean mayHaveSubroutines = (version & 0xFFFF) < Opcodes.V1_7;
            return mayHaveSubroutines
                ? new JSRInlinerAdapter(node, access, method, descriptor, generic, exceptions)
                : node;
          }
        };
    try {
      new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
      requireWellFormed(type);
      return type;
    } catch (RuntimeException malformed) {
      // ASM checks nothing, and fails wherever the bytes lead it.
      String message = Objects.toString(malformed.getMessage(), "");
      throw new InputException(
          Origin.NONE,
          name
              + (message.startsWith("Unsupported class file")
                  ? " is for a newer Java than jopt knows; compile it with --release 25"
                  : " is a damaged class file"));
    }
  }
}
