package onnx

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// The branches of an If.
const (
	Then = "then_branch"
	Else = "else_branch"
)

// onlyBranch turns a model that is one If into the part of a branch that gives some outputs. The
// runtime would keep the weights that the branches share three times: as they are, and packed for each.
func onlyBranch(model []byte, name string, outputs []string) []byte {
	return replace(model, modelGraph, func(graph []byte) [][]byte {
		var branch []byte
		for _, node := range values(graph, graphNode) {
			for _, attribute := range values(node, nodeAttribute) {
				if text(attribute, attributeName) == name {
					branch = slices.Concat(values(attribute, attributeGraph)...)
				}
			}
		}
		nodes, needed := between(nil, outputs, values(branch, graphNode))
		graph = replace(graph, graphNode, func([]byte) [][]byte { return nodes })
		for _, constant := range values(branch, graphConstant) {
			graph = appendField(graph, graphConstant, constant)
		}
		graph = filter(graph, graphConstant, func(c []byte) bool { return needed[text(c, tensorName)] })
		graph = filter(graph, graphOutput, func(o []byte) bool { return slices.Contains(outputs, text(o, valueName)) })
		return [][]byte{graph}
	})
}

// onlyPart cuts a model down to what leads from some of its values to others.
// Those that were inside it must be floats.
func onlyPart(model []byte, inputs, outputs []string) []byte {
	return replace(model, modelGraph, func(graph []byte) [][]byte {
		nodes, needed := between(inputs, outputs, values(graph, graphNode))
		graph = filter(graph, graphNode, func([]byte) bool { return false })
		for _, node := range nodes {
			graph = appendField(graph, graphNode, node)
		}
		graph = filter(graph, graphConstant, func(c []byte) bool { return needed[text(c, tensorName)] })
		return [][]byte{declaring(declaring(graph, graphInput, inputs), graphOutput, outputs)}
	})
}

// declaring makes names the only inputs, or outputs, of a graph.
func declaring(graph []byte, field protowire.Number, names []string) []byte {
	declared := values(graph, field)
	graph = filter(graph, field, func([]byte) bool { return false })
	floats := appendField(nil, typeTensor, appendNumber(nil, typeElement, floatElement))
	for _, name := range names {
		value := appendField(appendField(nil, valueName, []byte(name)), valueType, floats)
		if i := slices.IndexFunc(declared, func(v []byte) bool { return text(v, valueName) == name }); i >= 0 {
			value = declared[i]
		}
		graph = appendField(graph, field, value)
	}
	return graph
}

// between keeps the nodes, which are in the order that they run, that make some outputs when the
// inputs are given. It also gives the names of all the values that those need.
func between(inputs, outputs []string, nodes [][]byte) (kept [][]byte, needed map[string]bool) {
	needed = map[string]bool{}
	for _, name := range outputs {
		needed[name] = true
	}
	for _, encoded := range slices.Backward(nodes) {
		node := decodeNode(encoded)
		if slices.ContainsFunc(node.Outputs, func(name string) bool { return needed[name] }) {
			kept = append(kept, encoded)
			for _, name := range node.Inputs {
				needed[name] = !slices.Contains(inputs, name)
			}
		}
	}
	slices.Reverse(kept)
	return kept, needed
}

func filter(message []byte, field protowire.Number, keep func(value []byte) bool) []byte {
	return replace(message, field, func(value []byte) [][]byte {
		if keep(value) {
			return [][]byte{value}
		}
		return nil
	})
}

func values(message []byte, field protowire.Number) (all [][]byte) {
	replace(message, field, func(value []byte) [][]byte {
		all = append(all, value)
		return nil
	})
	return all
}

func text(message []byte, field protowire.Number) string {
	return string(slices.Concat(values(message, field)...))
}
