import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * "list FOLDER" prints the JUnit tests among the classes there, and "run NAME" runs one. It reaches JUnit by
 * reflection, so that it compiles with whichever version a project has.
 */
final class FaultlineJUnit {
  private static final int CANNOT_BE_JUDGED = 125;
  private static final String[] JUPITER = {"org.junit.jupiter.api.Test", "org.junit.jupiter.api.RepeatedTest",
      "org.junit.jupiter.api.TestFactory", "org.junit.jupiter.params.ParameterizedTest"};
  private static final String[] DISABLED = {"org.junit.Ignore", "org.junit.jupiter.api.Disabled"};

  private FaultlineJUnit() { }

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    if ("list".equals(arguments[0])) {
      list(Paths.get(arguments[1]));
    } else {
      System.exit(run(arguments[1]));
    }
  }

  private static boolean has(AnnotatedElement element, String... annotations) {
    return Arrays.stream(element.getAnnotations()).map(Annotation::annotationType).map(Class::getName)
        .anyMatch(Arrays.asList(annotations)::contains);
  }

  private static boolean isJUnit3(Class<?> type) {
    return type != null && ("junit.framework.TestCase".equals(type.getName()) || isJUnit3(type.getSuperclass()));
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, FaultlineJUnit.class.getClassLoader());
  }

  /** By name, with those that the class inherits. */
  private static Map<String, Method> testsOf(Class<?> type) {
    Map<String, Method> tests = type.getSuperclass() == null ? new TreeMap<>() : testsOf(type.getSuperclass());
    for (Method method : type.getDeclaredMethods()) {
      boolean byName = isJUnit3(type) && method.getName().startsWith("test") && method.getParameterCount() == 0
          && Modifier.isPublic(method.getModifiers());
      if (has(method, DISABLED)) {
        tests.remove(method.getName());
      } else if (byName || has(method, JUPITER) || has(method, "org.junit.Test")) {
        tests.put(method.getName(), method);
      }
    }
    return tests;
  }

  private static void list(Path folder) throws IOException, ClassNotFoundException {
    List<String> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files = all.map(file -> folder.relativize(file).toString()).filter(file -> file.endsWith(".class"))
          .filter(file -> !file.endsWith("-info.class")).sorted().collect(Collectors.toList());
    }
    for (String file : files) {
      Class<?> type = load(file.substring(0, file.lastIndexOf('.')).replace('/', '.'));
      if (Modifier.isAbstract(type.getModifiers()) || has(type, DISABLED) || testsOf(type).isEmpty()) {
        continue;
      }
      // A runner of its own may give the tests other names, so such a class is one test.
      if (has(type, "org.junit.runner.RunWith")) {
        System.out.println(type.getName() + ".*");
      } else {
        testsOf(type).keySet().forEach(method -> System.out.println(type.getName() + "." + method));
      }
    }
  }

  private static int run(String name) throws ReflectiveOperationException {
    Class<?> type = load(name.substring(0, name.lastIndexOf('.')));
    Method method = testsOf(type).get(name.substring(name.lastIndexOf('.') + 1));
    if (method != null && has(method, JUPITER)) {
      String types = Arrays.stream(method.getParameterTypes()).map(Class::getName).collect(Collectors.joining(","));
      String[] arguments = {"--disable-banner", "--disable-ansi-colors", "--details=summary",
          "--select-method=" + type.getName() + "#" + method.getName() + "(" + types + ")"};
      load("org.junit.platform.console.ConsoleLauncher").getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
      return 0;
    }
    return method == null && !name.endsWith("*") ? CANNOT_BE_JUDGED : runJUnit4(type, method);
  }

  private static int runJUnit4(Class<?> type, Method method) throws ReflectiveOperationException {
    Class<?> requests = load("org.junit.runner.Request");
    Object request = method == null ? requests.getMethod("aClass", Class.class).invoke(null, type)
        : requests.getMethod("method", Class.class, String.class).invoke(null, type, method.getName());
    Object core = load("org.junit.runner.JUnitCore").getConstructor().newInstance();
    Object result = core.getClass().getMethod("run", requests).invoke(core, request);
    List<?> failures = (List<?>) get(result, "getFailures");
    for (Object failure : failures) {
      System.out.println(get(failure, "getTrace"));
    }
    if (!failures.isEmpty()) {
      return 1;
    }
    // Before 4.13, JUnit did not count the tests whose assumptions fail.
    String skipped = "getAssumptionFailureCount";
    boolean counts = Arrays.stream(result.getClass().getMethods()).map(Method::getName).anyMatch(skipped::equals);
    return get(result, "getRunCount").equals(counts ? get(result, skipped) : 0) ? CANNOT_BE_JUDGED : 0;
  }

  private static Object get(Object object, String getter) throws ReflectiveOperationException {
    return object.getClass().getMethod(getter).invoke(object);
  }
}
