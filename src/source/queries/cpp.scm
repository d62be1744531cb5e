; What C++ adds to c.scm.

; Definitions
(class_specifier name: (_) @name body: (_)) @type

; Calls
(call_expression
  function: [
    (template_function name: (identifier) @name)
    (field_expression field: (template_method name: (_) @name))
    (qualified_identifier
      name: [
        (identifier) @name
        (template_function name: (identifier) @name)
        (qualified_identifier name: [(identifier) @name (template_function name: (identifier) @name)])
      ])
  ])
