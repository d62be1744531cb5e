; For JavaScript and TypeScript.

; Imports
(import_statement source: (_) @name)
(export_statement source: (_) @name)
(call_expression function: (import) arguments: (arguments . (string) @name))
(call_expression
  function: (identifier) @callee
  arguments: (arguments . [(string) (template_string)] @name)
  (#eq? @callee "require"))

; Definitions
(class_declaration name: (_) @name) @type
(function_declaration name: (_) @name) @function
(function_expression name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: (_) @name) @function
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression)]) @function

; Calls
(call_expression function: [(identifier) @name (member_expression property: (_) @name)])
(new_expression constructor: [(identifier) @name (member_expression property: (_) @name)])
