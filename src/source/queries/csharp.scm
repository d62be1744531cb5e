; Imports
(using_directive (_) @name .)

; Definitions
(class_declaration name: (_) @name) @type
(struct_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(record_declaration name: (_) @name) @type
(method_declaration name: (_) @name) @function
(local_function_statement name: (_) @name) @function

; Calls
(invocation_expression
  function: [
    (identifier) @name
    (generic_name (identifier) @name)
    (_ name: [(identifier) @name (generic_name (identifier) @name)])
  ])
(object_creation_expression type: [(identifier) @name (generic_name (identifier) @name)])
