; Imports. A macro's arguments are bare tokens.
(mod_item name: (_) @name !body)
(token_tree "mod" . (identifier) @name . ";")

; Definitions
(struct_item name: (_) @name) @type
(enum_item name: (_) @name) @type
(impl_item type: (_) @name) @type
(function_item name: (_) @name) @function

; Calls
(call_expression
  function: [
    (identifier) @name
    (scoped_identifier name: (_) @name)
    (field_expression field: (_) @name)
    (generic_function
      function: [(identifier) @name (scoped_identifier name: (_) @name) (field_expression field: (_) @name)])
  ])
(macro_invocation macro: (identifier) @name)
(token_tree (identifier) @name . (token_tree "("))
