package main

import (
	"encoding/json"
	"net/http"
	"reflect"

	"max/app/window/api"
)

// calls runs a binding as Wails does: a JSON list of arguments in, a result or an error out.
type calls struct{ bindings any }

func (c calls) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	method := reflect.ValueOf(c.bindings).MethodByName(r.PathValue("method"))
	var encoded []json.RawMessage
	if json.NewDecoder(r.Body).Decode(&encoded) != nil || !method.IsValid() || len(encoded) != method.Type().NumIn() {
		http.Error(w, "no binding has this name and number of arguments", http.StatusBadRequest)
		return
	}
	args := make([]reflect.Value, len(encoded))
	for i := range args {
		arg := reflect.New(method.Type().In(i))
		if err := json.Unmarshal(encoded[i], arg.Interface()); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		args[i] = arg.Elem()
	}
	reply := map[string]any{}
	for _, out := range method.Call(args) {
		if out.Type() != reflect.TypeFor[error]() {
			reply["result"] = out.Interface()
		} else if err, failed := out.Interface().(error); failed {
			reply["error"] = api.FormatError(err)
		}
	}
	_ = json.NewEncoder(w).Encode(reply)
}
