import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

// The solution's own types say how each argument is read, so a list may be an array or a List.
class SpragueDriver {
    static String kind;
    static Member[] members;
    static final StringBuilder json = new StringBuilder();
    static String input;
    static int at;
    static Class<?> owner;
    static Object instance;
    // The first nodes that were read. A later value may name one of them.
    static List<Object> firstNodes;

    static void run(String className) throws Throwable {
        PrintStream out = System.out;
        System.setOut(System.err);
        input = new String(System.in.readAllBytes(), "UTF-8");
        owner = Class.forName(className);
        try {
            if (kind.equals("class")) {
                callEach();
            } else {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
                members[0].call();
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
        out.println(json);
        out.flush();
    }

    static void callEach() throws Exception {
        String[] labels = (String[]) read(String[].class);
        pass();
        for (String label : labels) {
            json.append(instance == null ? '[' : ',');
            pass();
            for (Member member : members) if (member.label.equals(label)) member.call();
            pass();
        }
        json.append(']');
    }

    // A function, a constructor or a method, with the type of its answer.
    static class Member {
        final String label, name, scalar;
        final int depth;
        final String[] usual;
        Executable found;
        Type[] types;

        Member(String label, String name, String scalar, int depth, String... usual) {
            this.label = label;
            this.name = name;
            this.scalar = scalar;
            this.depth = depth;
            this.usual = usual;
        }

        void call() throws Exception {
            if (found == null) find();
            Object[] arguments = new Object[types.length];
            for (int i = 0; i < types.length; i++) arguments[i] = read(types[i]);
            if (!kind.equals("class")) input = null;
            Object result = null;
            if (instance == null) instance = ((Constructor<?>) found).newInstance(arguments);
            else result = ((Method) found).invoke(instance, arguments);
            if (kind.equals("prefix")) json.append(result).append(", ");
            write(kind.equals("void") || kind.equals("prefix") ? arguments[0] : scalar.equals("void") ? null : result, scalar, depth);
        }

        // Among overloads, the usual types come first, and then a public one.
        void find() throws NoSuchMethodException {
            List<Executable> all = new ArrayList<>();
            if (instance == null) all.addAll(List.of(owner.getDeclaredConstructors()));
            else all.addAll(List.of(owner.getDeclaredMethods()));
            if (instance != null) all.addAll(List.of(owner.getMethods()));
            int best = -1;
            for (Executable one : all) {
                if (!one.getName().equals(name) || one.getParameterCount() != usual.length || one.isSynthetic()) continue;
                boolean isUsual = true;
                for (int i = 0; i < usual.length; i++) isUsual &= one.getParameterTypes()[i].getSimpleName().equals(usual[i]);
                int rank = (isUsual ? 4 : 0) + (one.getDeclaringClass() == owner ? 2 : 0) + (Modifier.isPublic(one.getModifiers()) ? 1 : 0);
                if (rank > best) {
                    best = rank;
                    found = one;
                }
            }
            if (found == null) throw new NoSuchMethodException(owner.getName() + "." + name + "(" + String.join(", ", usual) + ")");
            found.setAccessible(true);
            types = found.getGenericParameterTypes();
        }
    }

    // The solution may declare the node types itself. A list is a tree whose nodes have one link.
    static class Nodes {
        final Class<?> type;
        final Field value;
        final Field[] links;

        Nodes(Class<?> type) throws Exception {
            this.type = type;
            value = field("val");
            boolean isList = type.getSimpleName().equals("ListNode");
            links = isList ? new Field[] {field("next")} : new Field[] {field("left"), field("right")};
        }

        Field field(String name) throws Exception {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        }

        Object readNamed() throws Exception {
            int wanted = (Integer) SpragueDriver.read(int.class);
            for (Object node : firstNodes) if (((Number) value.get(node)).intValue() == wanted) return node;
            return null;
        }

        Object read() throws Exception {
            Constructor<?> make = null;
            for (Constructor<?> one : type.getDeclaredConstructors()) {
                if (make == null || one.getParameterCount() < make.getParameterCount()) make = one;
            }
            make.setAccessible(true);
            // An inner class takes the instance that it is in.
            Class<?>[] types = make.getParameterTypes();
            Object[] blanks = new Object[types.length];
            for (int i = 0; i < types.length; i++) blanks[i] = types[i] == int.class ? (Object) 0 : types[i] == owner ? instance : null;
            List<Object> nodes = new ArrayList<>();
            at++;
            for (int place = -1; peek() != ']'; place++) {
                if (peek() == 'n') {
                    at += 4;
                    continue;
                }
                Object node = make.newInstance(blanks);
                value.set(node, SpragueDriver.read(int.class));
                if (place >= 0) links[place % links.length].set(nodes.get(place / links.length), node);
                nodes.add(node);
            }
            at++;
            int place = kind.equals("cycle") ? (Integer) SpragueDriver.read(int.class) : -1;
            if (place >= 0) links[0].set(nodes.get(nodes.size() - 1), nodes.get(place));
            if (firstNodes == null) firstNodes = nodes;
            return nodes.isEmpty() ? null : nodes.get(0);
        }

        // Brent's method, down each path from the root. Two parents may share a child.
        boolean hasCycle(Object root) throws Exception {
            ArrayDeque<Object[]> open = new ArrayDeque<>();
            for (open.push(new Object[] {root, null, 1}); !open.isEmpty(); ) {
                Object[] visit = open.pop();
                if (visit[0] == visit[1]) return true;
                int depth = (Integer) visit[2];
                for (Field link : links) {
                    Object child = link.get(visit[0]);
                    if (child != null) open.push(new Object[] {child, visit[(depth & (depth - 1)) == 0 ? 0 : 1], depth + 1});
                }
            }
            return false;
        }

        void write(Object root) throws Exception {
            if (hasCycle(root)) {
                json.append("\"cycle\"");
                return;
            }
            List<Object> nodes = new ArrayList<>();
            nodes.add(root);
            for (int index = 0, written = 0; index < nodes.size(); index++) {
                Object node = nodes.get(index);
                if (node == null) continue;
                for (; written < index; written++) json.append(",null");
                json.append(written++ == 0 ? '[' : ',').append(value.get(node));
                for (Field link : links) nodes.add(link.get(node));
            }
            json.append(']');
        }
    }

    // Passes a bracket.
    static void pass() {
        peek();
        at++;
    }

    static char peek() {
        while (input.charAt(at) == ',' || input.charAt(at) <= ' ') at++;
        return input.charAt(at);
    }

    static Object read(Type type) throws Exception {
        if (peek() == '"') return type == char.class || type == Character.class ? (Object) readString().charAt(0) : readString();
        if (peek() == '[') return type instanceof Class && !((Class<?>) type).isArray() ? new Nodes((Class<?>) type).read() : readList(type);
        if (type instanceof Class && ((Class<?>) type).getName().endsWith("TreeNode")) return new Nodes((Class<?>) type).readNamed();
        int start = at;
        while (at < input.length() && " \t\r\n,]".indexOf(input.charAt(at)) < 0) at++;
        String word = input.substring(start, at);
        if (type == int.class || type == Integer.class) return Integer.valueOf(word);
        if (type == long.class || type == Long.class) return Long.valueOf(word);
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
        throw new IllegalArgumentException(word + " is no " + type.getTypeName());
    }

    static Object readList(Type type) throws Exception {
        Class<?> component = type instanceof Class ? ((Class<?>) type).getComponentType() : null;
        Type item = component != null ? component : ((ParameterizedType) type).getActualTypeArguments()[0];
        List<Object> items = new ArrayList<>();
        for (at++; peek() != ']'; ) items.add(read(item));
        at++;
        if (component == null) return items;
        Object array = Array.newInstance(component, items.size());
        for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
        return array;
    }

    static String readString() {
        StringBuilder text = new StringBuilder();
        at++;
        for (char c; (c = input.charAt(at++)) != '"'; text.append(c)) {
            if (c != '\\') continue;
            c = input.charAt(at++);
            if (c == 'u') c = (char) Integer.parseInt(input.substring(at, at += 4), 16);
            else if ("bfnrt".indexOf(c) >= 0) c = "\b\f\n\r\t".charAt("bfnrt".indexOf(c));
        }
        return text.toString();
    }

    static void write(Object value, String scalar, int depth) throws Exception {
        if (kind.equals("cycle") && scalar.equals("ListNode")) {
            int place = firstNodes.size() - 1;
            while (place >= 0 && firstNodes.get(place) != value) place--;
            json.append(place < 0 && value != null ? "\"a new node\"" : String.valueOf(place));
        } else if (kind.equals("node")) {
            json.append(value == null ? null : new Nodes(value.getClass()).value.get(value));
        } else if (depth == 0 && scalar.endsWith("Node")) {
            if (value == null) json.append("[]");
            else new Nodes(value.getClass()).write(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            json.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c == '"' || c == '\\') json.append('\\').append(c);
                else if (c >= ' ' && c <= '~') json.append(c);
                else json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            }
            json.append('"');
        } else if (value instanceof java.util.Collection) {
            write(((java.util.Collection<?>) value).toArray(), scalar, depth);
        } else if (value != null && value.getClass().isArray()) {
            json.append('[');
            for (int i = 0; i < Array.getLength(value); i++) {
                if (i > 0) json.append(',');
                write(Array.get(value, i), scalar, depth - 1);
            }
            json.append(']');
        } else {
            json.append(value);
        }
    }
}
