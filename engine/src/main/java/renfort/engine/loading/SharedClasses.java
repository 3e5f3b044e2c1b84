package renfort.engine.loading;

import renfort.api.Provider;

/** The parent of every plugin's class loader. It shows the JDK and the API, and none of Renfort's own libraries. */
final class SharedClasses extends ClassLoader {
    static final SharedClasses LOADER = new SharedClasses();

    private SharedClasses() {
        super("renfort-shared", null);
    }

    /** Whether plugins share a module with Renfort, whatever copy of it they bring. */
    static boolean shares(String module) {
        return module.startsWith("java.")
                || module.startsWith("jdk.")
                || module.equals("renfort.api")
                || module.equals("org.jspecify");
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = Class.forName(name, false, Provider.class.getClassLoader());
        String module = found.getModule().getName();
        if (name.startsWith("renfort.api.") || (module != null && shares(module))) {
            return found;
        }
        throw new ClassNotFoundException(name);
    }
}
