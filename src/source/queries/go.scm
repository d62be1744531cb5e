; Imports
(import_spec path: (_) @name)

; Definitions
(type_spec name: (_) @name) @type
(function_declaration name: (_) @name) @function
(method_declaration name: (_) @name) @function

; Calls
(call_expression function: [(identifier) @name (selector_expression field: (_) @name)])
