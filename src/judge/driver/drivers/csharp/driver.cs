// With the usings inside, the solution's own types cannot hide the library's.
namespace Sprague {

using System;
using System.Collections;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Text;

// The solution's own types say how each argument is read, so a list may be an array or an IList.
static class SpragueDriver {
    const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    static string Kind;
    static Member[] Members;
    static readonly StringBuilder json = new StringBuilder();
    static string input;
    static int at;
    static Type owner;
    static object instance;
    // The first nodes that were read. A later value may name one of them.
    static object[] firstNodes;

    public static void Run(string kind, string className, Member[] members) {
        Kind = kind;
        Members = members;
        Console.SetOut(Console.Error);
        input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8).ReadToEnd();
        owner = Array.Find(typeof(SpragueDriver).Assembly.GetTypes(), t => t.Name == className && t.Namespace != "Sprague");
        try {
            if (Kind == "class") CallEach();
            else Members[0].Call();
        } catch (TargetInvocationException thrown) {
            System.Runtime.ExceptionServices.ExceptionDispatchInfo.Capture(thrown.InnerException).Throw();
        }
        using (var output = new StreamWriter(Console.OpenStandardOutput())) output.WriteLine(json);
    }

    static void CallEach() {
        var labels = (string[])Read(typeof(string[]));
        Pass();
        foreach (string label in labels) {
            json.Append(instance == null ? '[' : ',');
            Pass();
            Array.Find(Members, member => member.label == label).Call();
            Pass();
        }
        json.Append(']');
    }

    // A function, a constructor or a method, with the type of its answer.
    public class Member {
        public readonly string label;
        readonly string name, scalar;
        readonly int depth;
        readonly string[] usual;
        MethodBase found;
        Type[] types;

        public Member(string label, string name, string scalar, int depth, params string[] usual) {
            this.label = label;
            this.name = name;
            this.scalar = scalar;
            this.depth = depth;
            this.usual = usual;
        }

        public void Call() {
            if (found == null) Find();
            object[] arguments = Array.ConvertAll(types, Read);
            if (Kind != "class") {
                input = null;
                if (!found.IsStatic) instance = Activator.CreateInstance(owner, true);
            }
            object result = null;
            if (found.IsConstructor) instance = ((ConstructorInfo)found).Invoke(arguments);
            else result = found.Invoke(instance, arguments);
            if (Kind == "prefix") json.Append(result).Append(", ");
            Write(Kind == "void" || Kind == "prefix" ? arguments[0] : scalar == "void" ? null : result, scalar, depth);
        }

        // Among overloads, the usual types come first, and then a public one.
        void Find() {
            bool constructs = Kind == "class" && instance == null;
            MethodBase[] all = constructs ? owner.GetConstructors(Any & ~BindingFlags.Static) : (MethodBase[])owner.GetMethods(Any);
            int best = -1;
            foreach (MethodBase one in all) {
                Type[] own = Array.ConvertAll(one.GetParameters(), p => p.ParameterType);
                if (!constructs && one.Name != name || own.Length != usual.Length) continue;
                bool isUsual = string.Join(",", Array.ConvertAll(own, ToSource)) == string.Join(",", usual).ToLowerInvariant();
                int rank = (isUsual ? 2 : 0) + (one.IsPublic ? 1 : 0);
                if (rank <= best) continue;
                best = rank;
                found = one;
                types = own;
            }
            if (found == null) throw new MissingMethodException(owner.Name, name);
        }

        static string ToSource(Type type) {
            return type.Name.ToLowerInvariant().Replace("int32", "int").Replace("int64", "long").Replace("boolean", "bool");
        }
    }

    // The solution may declare the node types itself. A list is a tree whose nodes have one link.
    class Nodes {
        readonly Type type;
        readonly FieldInfo value;
        readonly FieldInfo[] links;

        public Nodes(Type type) {
            this.type = type;
            value = Field("val");
            links = type.Name == "ListNode" ? new[] {Field("next")} : new[] {Field("left"), Field("right")};
        }

        FieldInfo Field(string name) {
            FieldInfo field = type.GetField(name, Any) ?? type.GetField("<" + name + ">k__BackingField", Any);
            if (field == null) throw new MissingFieldException(type.Name, name);
            return field;
        }

        public object ReadNamed() {
            object wanted = SpragueDriver.Read(value.FieldType);
            return Array.Find(firstNodes, node => wanted.Equals(value.GetValue(node)));
        }

        public object Read() {
            ConstructorInfo[] all = type.GetConstructors(Any & ~BindingFlags.Static);
            Array.Sort(all, (a, b) => a.GetParameters().Length - b.GetParameters().Length);
            var blanks = new object[all[0].GetParameters().Length];
            var nodes = new ArrayList();
            at++;
            for (int place = -1; Peek() != ']'; place++) {
                if (Peek() == 'n') {
                    at += 4;
                    continue;
                }
                object node = all[0].Invoke(blanks);
                value.SetValue(node, SpragueDriver.Read(value.FieldType));
                if (place >= 0) links[place % links.Length].SetValue(nodes[place / links.Length], node);
                nodes.Add(node);
            }
            at++;
            int joined = Kind == "cycle" ? (int)SpragueDriver.Read(typeof(int)) : -1;
            if (joined >= 0) links[0].SetValue(nodes[nodes.Count - 1], nodes[joined]);
            if (firstNodes == null) firstNodes = nodes.ToArray();
            return nodes.Count == 0 ? null : nodes[0];
        }

        // Brent's method, down each path from the root. Two parents may share a child.
        bool HasCycle(object root) {
            var open = new Stack();
            for (open.Push(new object[] {root, null, 1}); open.Count > 0; ) {
                var visit = (object[])open.Pop();
                if (visit[0] == visit[1]) return true;
                int depth = (int)visit[2];
                foreach (FieldInfo link in links) {
                    object child = link.GetValue(visit[0]);
                    if (child != null) open.Push(new object[] {child, visit[(depth & (depth - 1)) == 0 ? 0 : 1], depth + 1});
                }
            }
            return false;
        }

        public void Write(object root) {
            if (Kind == "node") {
                SpragueDriver.Write(value.GetValue(root), "int", 0);
                return;
            }
            if (HasCycle(root)) {
                json.Append("\"cycle\"");
                return;
            }
            var nodes = new ArrayList {root};
            for (int index = 0, written = 0; index < nodes.Count; index++) {
                object node = nodes[index];
                if (node == null) continue;
                for (; written < index; written++) json.Append(",null");
                json.Append(written++ == 0 ? '[' : ',');
                SpragueDriver.Write(value.GetValue(node), "int", 0);
                foreach (FieldInfo link in links) nodes.Add(link.GetValue(node));
            }
            json.Append(']');
        }
    }

    // Passes a bracket.
    static void Pass() {
        Peek();
        at++;
    }

    static char Peek() {
        while (input[at] == ',' || input[at] <= ' ') at++;
        return input[at];
    }

    static object Read(Type type) {
        if (Peek() == '"') return type == typeof(char) ? (object)ReadString()[0] : ReadString();
        if (Peek() == '[') return type.IsArray || type.IsGenericType ? ReadList(type) : new Nodes(type).Read();
        if (type.Name == "TreeNode") return new Nodes(type).ReadNamed();
        int start = at;
        while (at < input.Length && " \t\r\n,]".IndexOf(input[at]) < 0) at++;
        return Convert.ChangeType(input.Substring(start, at - start), type, CultureInfo.InvariantCulture);
    }

    static object ReadList(Type type) {
        Type item = type.IsArray ? type.GetElementType() : type.GetGenericArguments()[0];
        Type list = typeof(System.Collections.Generic.List<>).MakeGenericType(item);
        var items = (IList)Activator.CreateInstance(list);
        for (at++; Peek() != ']'; ) items.Add(Read(item));
        at++;
        if (!type.IsArray) return items;
        Array array = Array.CreateInstance(item, items.Count);
        items.CopyTo(array, 0);
        return array;
    }

    static string ReadString() {
        var text = new StringBuilder();
        at++;
        for (char c; (c = input[at++]) != '"'; text.Append(c)) {
            if (c != '\\') continue;
            c = input[at++];
            if (c == 'u') c = (char)Convert.ToInt32(input.Substring((at += 4) - 4, 4), 16);
            else if ("bfnrt".IndexOf(c) >= 0) c = "\b\f\n\r\t"["bfnrt".IndexOf(c)];
        }
        return text.ToString();
    }

    static void Write(object value, string scalar, int depth) {
        if (Kind == "cycle" && scalar == "ListNode") {
            int place = Array.FindIndex(firstNodes, node => node == value);
            json.Append(place < 0 && value != null ? "\"a new node\"" : place.ToString(CultureInfo.InvariantCulture));
        } else if (depth == 0 && (scalar == "ListNode" || scalar == "TreeNode")) {
            if (value == null) json.Append(Kind == "node" ? "null" : "[]");
            else new Nodes(value.GetType()).Write(value);
        } else if (value is string || value is char) {
            json.Append('"');
            foreach (char c in value.ToString()) {
                if (c == '"' || c == '\\') json.Append('\\').Append(c);
                else if (c >= ' ' && c <= '~') json.Append(c);
                else json.Append("\\u").Append(((int)c).ToString("x4"));
            }
            json.Append('"');
        } else if (value is IEnumerable) {
            string separator = "";
            json.Append('[');
            foreach (object item in (IEnumerable)value) {
                json.Append(separator);
                separator = ",";
                Write(item, scalar, depth - 1);
            }
            json.Append(']');
        } else if (value is bool) {
            json.Append((bool)value ? "true" : "false");
        } else if (value is double) {
            json.Append(((double)value).ToString("G17", CultureInfo.InvariantCulture));
        } else {
            json.Append(Convert.ToString(value ?? "null", CultureInfo.InvariantCulture));
        }
    }
}

}
