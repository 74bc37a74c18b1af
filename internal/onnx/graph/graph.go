// Package graph writes ONNX graphs with 8-bit weights from safetensors files, so that a model which
// is published only in that form needs no Python.
package graph

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers of onnx.proto.
const (
	modelVersion, modelGraph, modelOperators                       = 1, 7, 8
	operatorsDomain, operatorsVersion                              = 1, 2
	graphNode, graphName, graphConstant, graphInput, graphOutput   = 1, 2, 5, 11, 12
	nodeInput, nodeOutput, nodeOperator, nodeAttribute, nodeDomain = 1, 2, 4, 5, 7
	attributeName, attributeFloat, attributeInteger, attributeType = 1, 2, 3, 20
	tensorDimension, tensorElement, tensorName, tensorData         = 1, 2, 8, 9
	attributeIntegers, tensorExternal, tensorLocation              = 8, 13, 14
	entryKey, entryValue                                           = 1, 2
	valueName, valueType, typeTensor, typeElement                  = 1, 2, 1, 1
)

// Values of onnx.proto's enumerations, and the versions that a graph is written for.
const (
	floatElement, int8Element, int64Element = 1, 3, 7
	floatType, integerType, integersType    = 1, 2, 7
	externalLocation                        = 1

	formatVersion, standardVersion, contributedVersion = 8, 17, 1
)

// The domains of operators: ONNX's own, and ONNX Runtime's.
const (
	Standard    = ""
	Contributed = "com.microsoft"
)

// Absent stands for an optional input that is not given.
const Absent = ""

// message is an encoded protobuf message.
type message []byte

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}

func (m message) number(field protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

// Attribute is a setting of a node.
type Attribute message

// Integer is a whole-number attribute.
func Integer(name string, value int) Attribute {
	m := message{}.text(attributeName, name).number(attributeType, integerType)
	return Attribute(m.number(attributeInteger, value))
}

// Integers is an attribute of several whole numbers.
func Integers(name string, values ...int) Attribute {
	m := message{}.text(attributeName, name).number(attributeType, integersType)
	for _, value := range values {
		m = m.number(attributeIntegers, value)
	}
	return Attribute(m)
}

func fraction(name string, value float32) Attribute {
	m := message{}.text(attributeName, name).number(attributeType, floatType)
	m = protowire.AppendTag(m, attributeFloat, protowire.Fixed32Type)
	return protowire.AppendFixed32(m, math.Float32bits(value))
}

// Store is a file beside a graph that takes its large constants as they are made. So a conversion
// holds one matrix at a time, and the runtime can map the file instead of reading it.
type Store struct {
	Name string
	File io.Writer
	size int
}

// pageSize is the smallest constant that goes to a Store, and what each is aligned to.
const pageSize = 4096

// add writes data, and notes its place in the tensor t.
func (s *Store) add(t message, data []byte) (message, error) {
	entry := func(key string, value any) message {
		return message{}.text(entryKey, key).text(entryValue, fmt.Sprint(value))
	}
	t = t.number(tensorLocation, externalLocation).
		bytes(tensorExternal, entry("location", s.Name)).
		bytes(tensorExternal, entry("offset", s.size)).
		bytes(tensorExternal, entry("length", len(data)))
	n, err := s.File.Write(append(data, make([]byte, -len(data)&(pageSize-1))...))
	s.size += n
	return t, err
}

// Graph is an ONNX graph being written. Its methods take and return the names of values, and
// Model reports the first error of any.
type Graph struct {
	Weights *Weights
	Store   *Store // nil keeps all constants in the graph

	encoded, inputs, outputs message
	values                   int
	err                      error
}

func (g *Graph) newName() string {
	g.values++
	return fmt.Sprint("v", g.values)
}

func (g *Graph) constant(element int, data []byte, shape ...int) string {
	name := g.newName()
	t := message{}.text(tensorName, name).number(tensorElement, element)
	for _, size := range shape {
		t = t.number(tensorDimension, size)
	}
	if g.Store == nil || len(data) < pageSize {
		t = t.bytes(tensorData, data)
	} else if g.err == nil {
		t, g.err = g.Store.add(t, data)
	}
	g.encoded = g.encoded.bytes(graphConstant, t)
	return name
}

// Floats is a constant. With no shape it is a vector.
func (g *Graph) Floats(values []float32, shape ...int) string {
	if shape == nil {
		shape = []int{len(values)}
	}
	data, _ := binary.Append(nil, binary.LittleEndian, values) // floats always encode
	return g.constant(floatElement, data, shape...)
}

// Ints is a constant vector, such as a shape.
func (g *Graph) Ints(values ...int) string {
	var data []byte
	for _, value := range values {
		data = binary.LittleEndian.AppendUint64(data, uint64(value))
	}
	return g.constant(int64Element, data, len(values))
}

// Op adds a standard operator that has no attributes.
func (g *Graph) Op(operator string, inputs ...string) string {
	return g.Node(Standard, operator, inputs)
}

// Node adds an operator with one output.
func (g *Graph) Node(domain, operator string, inputs []string, attributes ...Attribute) string {
	name := g.newName()
	g.nodeNamed(name, domain, operator, inputs, attributes...)
	return name
}

func (g *Graph) nodeNamed(name, domain, operator string, inputs []string, attributes ...Attribute) {
	n := message{}.text(nodeOperator, operator).text(nodeDomain, domain).text(nodeOutput, name)
	for _, input := range inputs {
		n = n.text(nodeInput, input)
	}
	for _, attribute := range attributes {
		n = n.bytes(nodeAttribute, attribute)
	}
	g.encoded = g.encoded.bytes(graphNode, n)
}

func value(name string, element int) message {
	tensor := message{}.bytes(typeTensor, message{}.number(typeElement, element))
	return message{}.text(valueName, name).bytes(valueType, tensor)
}

// Input declares an input of floats, of any shape.
func (g *Graph) Input(name string) string {
	g.inputs = g.inputs.bytes(graphInput, value(name, floatElement))
	return name
}

// IntInput declares an input of 64-bit integers.
func (g *Graph) IntInput(name string) string {
	g.inputs = g.inputs.bytes(graphInput, value(name, int64Element))
	return name
}

// Output declares result as an output of floats.
func (g *Graph) Output(name, result string) {
	g.nodeNamed(name, Standard, "Identity", []string{result})
	g.outputs = g.outputs.bytes(graphOutput, value(name, floatElement))
}

// Model is the finished graph, as the content of an ONNX file.
func (g *Graph) Model() ([]byte, error) {
	operators := func(domain string, version int) message {
		return message{}.text(operatorsDomain, domain).number(operatorsVersion, version)
	}
	name := message{}.text(graphName, "encoder")
	return message{}.number(modelVersion, formatVersion).
		bytes(modelOperators, operators(Standard, standardVersion)).
		bytes(modelOperators, operators(Contributed, contributedVersion)).
		bytes(modelGraph, slices.Concat(g.encoded, name, g.inputs, g.outputs)), g.err
}
