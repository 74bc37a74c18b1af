package reader

import (
	"encoding/binary"
	"fmt"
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
	valueName, valueType, typeTensor, typeElement                  = 1, 2, 1, 1
)

// Values of onnx.proto's enumerations, and the versions that the graph is written for.
const (
	floatElement, int8Element = 1, 3
	floatType, integerType    = 1, 2

	formatVersion                   = 8
	standard, standardVersion       = "", 17
	contributed, contributedVersion = "com.microsoft", 1
)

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

func integer(name string, value int) message {
	return message{}.text(attributeName, name).number(attributeType, integerType).number(attributeInteger, value)
}

func fraction(name string, value float32) message {
	m := message{}.text(attributeName, name).number(attributeType, floatType)
	m = protowire.AppendTag(m, attributeFloat, protowire.Fixed32Type)
	return protowire.AppendFixed32(m, math.Float32bits(value))
}

// graph is an ONNX graph being written. Its methods take and return the names of values.
type graph struct {
	encoded message
	values  int
}

func (g *graph) newName() string {
	g.values++
	return fmt.Sprint("v", g.values)
}

func (g *graph) constant(element int, data []byte, shape ...int) string {
	name := g.newName()
	t := message{}.text(tensorName, name).number(tensorElement, element)
	for _, size := range shape {
		t = t.number(tensorDimension, size)
	}
	g.encoded = g.encoded.bytes(graphConstant, t.bytes(tensorData, data))
	return name
}

func (g *graph) floats(values []float32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // floats always encode
	return g.constant(floatElement, data, len(values))
}

func (g *graph) node(domain, operator string, inputs []string, attributes ...message) string {
	name := g.newName()
	g.nodeNamed(name, domain, operator, inputs, attributes...)
	return name
}

func (g *graph) nodeNamed(name, domain, operator string, inputs []string, attributes ...message) {
	n := message{}.text(nodeOperator, operator).text(nodeDomain, domain).text(nodeOutput, name)
	for _, input := range inputs {
		n = n.text(nodeInput, input)
	}
	for _, attribute := range attributes {
		n = n.bytes(nodeAttribute, attribute)
	}
	g.encoded = g.encoded.bytes(graphNode, n)
}

// The names of every graph's one input and one output.
const inputName, outputName = "embeddings", "logits"

// model finishes the graph, with result as its output.
func (g *graph) model(result string) []byte {
	g.nodeNamed(outputName, standard, "Identity", []string{result})
	floats := message{}.bytes(typeTensor, message{}.number(typeElement, floatElement))
	value := func(name string) message { return message{}.text(valueName, name).bytes(valueType, floats) }
	operators := func(domain string, version int) message {
		return message{}.text(operatorsDomain, domain).number(operatorsVersion, version)
	}
	ends := message{}.text(graphName, "encoder").
		bytes(graphInput, value(inputName)).
		bytes(graphOutput, value(outputName))
	return message{}.number(modelVersion, formatVersion).
		bytes(modelOperators, operators(standard, standardVersion)).
		bytes(modelOperators, operators(contributed, contributedVersion)).
		bytes(modelGraph, slices.Concat(g.encoded, ends))
}
