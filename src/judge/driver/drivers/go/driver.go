package main

// The solution shares this package, and may use these names itself.
import (
	spragueBufio "bufio"
	spragueJSON "encoding/json"
	spragueFmt "fmt"
	spragueIO "io"
	spragueOS "os"
	spragueReflect "reflect"
	spragueStrconv "strconv"
	spragueStrings "strings"
	spragueSyscall "syscall"
)

var spragueOut = func() *spragueBufio.Writer {
	out, _ := spragueSyscall.Dup(1)
	spragueSyscall.Dup3(2, 1, 0)
	return spragueBufio.NewWriter(spragueOS.NewFile(uintptr(out), "result"))
}()

var spragueKind string

// With the scalar of its answer. The solution's own types say how each argument is read.
type spragueFunction struct {
	function interface{}
	scalar   string
}

var spragueFunctions map[string]spragueFunction

// What is left of the input.
var spragueInput string

// The first nodes that were read. A later value may name one of them.
var spragueFirstNodes []spragueReflect.Value

func spragueRun(kind string, functions map[string]spragueFunction) {
	spragueKind, spragueFunctions = kind, functions
	var text spragueStrings.Builder
	spragueIO.Copy(&text, spragueOS.Stdin)
	spragueInput = text.String()
	if spragueKind == "class" {
		spragueCallEach()
	} else {
		for label := range spragueFunctions {
			spragueCall(label, nil)
		}
	}
	spragueOut.WriteByte('\n')
	spragueOut.Flush()
}

func spragueCallEach() {
	var labels []string
	var receiver []spragueReflect.Value
	spragueRead(spragueReflect.ValueOf(&labels).Elem())
	spraguePass()
	for index, label := range labels {
		spraguePass()
		if index > 0 {
			spragueOut.WriteByte(',')
			spragueCall(label, receiver)
		} else {
			spragueOut.WriteByte('[')
			receiver = spragueCall(label, nil)
			if object := receiver[0]; object.Kind() != spragueReflect.Ptr {
				receiver[0] = spragueReflect.New(object.Type())
				receiver[0].Elem().Set(object)
			}
		}
		spraguePass()
	}
	spragueOut.WriteByte(']')
}

// Reads the arguments that follow those given, and writes the answer.
func spragueCall(label string, given []spragueReflect.Value) []spragueReflect.Value {
	row := spragueFunctions[label]
	function := spragueReflect.ValueOf(row.function)
	arguments := make([]spragueReflect.Value, function.Type().NumIn())
	for index := copy(arguments, given); index < len(arguments); index++ {
		arguments[index] = spragueReflect.New(function.Type().In(index)).Elem()
		spragueRead(arguments[index])
	}
	results := function.Call(arguments)
	if spragueKind == "prefix" {
		spragueFmt.Fprint(spragueOut, results[0].Interface(), ", ")
	}
	if spragueKind == "void" || spragueKind == "prefix" {
		spragueWrite(arguments[0], row.scalar)
	} else if row.scalar == "void" {
		spragueOut.WriteString("null")
	} else {
		spragueWrite(results[0], row.scalar)
	}
	return results
}

func spraguePeek() byte {
	for spragueInput[0] == ',' || spragueInput[0] <= ' ' {
		spragueInput = spragueInput[1:]
	}
	return spragueInput[0]
}

// Passes a bracket.
func spraguePass() {
	spraguePeek()
	spragueInput = spragueInput[1:]
}

// A string with its quotes, or a word.
func spragueToken() string {
	end := 1
	if spraguePeek() == '"' {
		for ; spragueInput[end] != '"'; end++ {
			if spragueInput[end] == '\\' {
				end++
			}
		}
		end++
	} else {
		for end < len(spragueInput) && spragueInput[end] > ' ' && spragueInput[end] != ',' && spragueInput[end] != ']' {
			end++
		}
	}
	token := spragueInput[:end]
	spragueInput = spragueInput[end:]
	return token
}

func spragueRead(into spragueReflect.Value) {
	kind := into.Kind()
	if kind == spragueReflect.Ptr && into.Type().Elem().Kind() == spragueReflect.Struct {
		spragueReadNodes(into)
	} else if kind == spragueReflect.Ptr {
		into.Set(spragueReflect.New(into.Type().Elem()))
		spragueRead(into.Elem())
	} else if spraguePeek() == '[' && (kind == spragueReflect.Slice || kind == spragueReflect.Array) {
		items, count := spragueReflect.MakeSlice(spragueReflect.SliceOf(into.Type().Elem()), 0, 0), 0
		for spraguePass(); spraguePeek() != ']'; count++ {
			if count == items.Len() {
				more := spragueReflect.MakeSlice(items.Type(), 2*count+2, 2*count+2)
				spragueReflect.Copy(more, items)
				items = more
			}
			spragueRead(items.Index(count))
		}
		spraguePass()
		if kind == spragueReflect.Slice {
			into.Set(items.Slice3(0, count, count))
		} else {
			spragueReflect.Copy(into, items)
		}
	} else if err := spragueParse(spragueToken(), into); err != nil {
		panic("the function's parameters do not fit the input: " + err.Error())
	}
}

func spragueParse(token string, into spragueReflect.Value) error {
	kind := into.Kind()
	if token[0] == '"' && (kind == spragueReflect.Uint8 || kind == spragueReflect.Int32) {
		var text string
		err := spragueParse(token, spragueReflect.ValueOf(&text).Elem())
		into.Set(spragueReflect.ValueOf(text[0]).Convert(into.Type()))
		return err
	}
	// The library is slow on the most common values.
	if token[0] == '"' && kind == spragueReflect.String && spragueStrings.IndexByte(token, '\\') < 0 {
		into.SetString(token[1 : len(token)-1])
		return nil
	}
	if kind == spragueReflect.Int || kind == spragueReflect.Int64 {
		number, err := spragueStrconv.ParseInt(token, 10, 64)
		into.SetInt(number)
		return err
	}
	return spragueJSON.Unmarshal([]byte(token), into.Addr().Interface())
}

// The solution may declare the node types itself. A list is a tree whose nodes have one link.
func spragueFields(node spragueReflect.Type) (value int, links []int) {
	index := func(name string) int {
		field, found := node.FieldByName(name)
		if !found {
			panic(node.Name() + " has no field " + name)
		}
		return field.Index[0]
	}
	if node.Name() == "ListNode" {
		return index("Val"), []int{index("Next")}
	}
	return index("Val"), []int{index("Left"), index("Right")}
}

func spragueReadNodes(root spragueReflect.Value) {
	value, links := spragueFields(root.Type().Elem())
	if spraguePeek() != '[' {
		wanted := spragueToken()
		for _, node := range spragueFirstNodes {
			if spragueStrconv.FormatInt(node.Elem().Field(value).Int(), 10) == wanted {
				root.Set(node)
			}
		}
		return
	}
	var nodes []spragueReflect.Value
	places := []spragueReflect.Value{root}
	for spraguePass(); spraguePeek() != ']'; {
		if spraguePeek() == 'n' {
			spragueToken()
		} else {
			node := spragueReflect.New(root.Type().Elem())
			spragueRead(node.Elem().Field(value))
			places[0].Set(node)
			nodes = append(nodes, node)
			for _, link := range links {
				places = append(places, node.Elem().Field(link))
			}
		}
		if len(places) > 0 {
			places = places[1:]
		}
	}
	spraguePass()
	if spragueKind == "cycle" {
		if place, _ := spragueStrconv.Atoi(spragueToken()); place >= 0 {
			places[0].Set(nodes[place])
		}
	}
	if spragueFirstNodes == nil {
		spragueFirstNodes = nodes
	}
}

func spraguePlace(node spragueReflect.Value) string {
	if node.IsNil() {
		return "-1"
	}
	for place, first := range spragueFirstNodes {
		if first.Pointer() == node.Pointer() {
			return spragueStrconv.Itoa(place)
		}
	}
	return `"a new node"`
}

// Brent's method, down each path from the root. Two parents may share a child.
func spragueHasCycle(root spragueReflect.Value, links []int) bool {
	type visit struct {
		node  spragueReflect.Value
		mark  uintptr
		depth int
	}
	for open := []visit{{root, 0, 1}}; len(open) > 0; {
		at := open[len(open)-1]
		open = open[:len(open)-1]
		if at.node.IsNil() {
			continue
		}
		if at.node.Pointer() == at.mark {
			return true
		}
		if at.depth&(at.depth-1) == 0 {
			at.mark = at.node.Pointer()
		}
		for _, link := range links {
			open = append(open, visit{at.node.Elem().Field(link), at.mark, at.depth + 1})
		}
	}
	return false
}

func spragueWriteNodes(root spragueReflect.Value) {
	value, links := spragueFields(root.Type().Elem())
	if spragueKind == "node" {
		if root.IsNil() {
			spragueOut.WriteString("null")
		} else {
			spragueWrite(root.Elem().Field(value), "int")
		}
		return
	}
	if spragueHasCycle(root, links) {
		spragueOut.WriteString(`"cycle"`)
		return
	}
	spragueOut.WriteByte('[')
	nulls, comma := 0, ""
	for open := []spragueReflect.Value{root}; len(open) > 0; open = open[1:] {
		if open[0].IsNil() {
			nulls++
			continue
		}
		spragueOut.WriteString(spragueStrings.Repeat(",null", nulls) + comma)
		spragueWrite(open[0].Elem().Field(value), "int")
		nulls, comma = 0, ","
		for _, link := range links {
			open = append(open, open[0].Elem().Field(link))
		}
	}
	spragueOut.WriteByte(']')
}

// The library would write a nil slice as null.
func spragueWrite(value spragueReflect.Value, scalar string) {
	switch kind := value.Kind(); {
	case kind == spragueReflect.Slice || kind == spragueReflect.Array:
		spragueOut.WriteByte('[')
		for index := 0; index < value.Len(); index++ {
			if index > 0 {
				spragueOut.WriteByte(',')
			}
			spragueWrite(value.Index(index), scalar)
		}
		spragueOut.WriteByte(']')
	case spragueKind == "cycle" && scalar == "ListNode":
		spragueOut.WriteString(spraguePlace(value))
	case kind == spragueReflect.Ptr && value.Type().Elem().Kind() == spragueReflect.Struct:
		spragueWriteNodes(value)
	case kind == spragueReflect.Ptr:
		spragueWrite(value.Elem(), scalar)
	case kind == spragueReflect.String || scalar == "char":
		text, _ := spragueJSON.Marshal(value.Convert(spragueReflect.TypeOf("")).String())
		spragueOut.Write(text)
	default:
		spragueFmt.Fprint(spragueOut, value.Interface())
	}
}
