; Imports
(import_statement name: [(dotted_name) @name (aliased_import name: (_) @name)])
(import_from_statement
  module_name: (_) @name
  [(dotted_name) @member (aliased_import name: (_) @member) (wildcard_import)])

; Definitions
(class_definition name: (_) @name) @type
(function_definition name: (_) @name) @function

; Calls
(call function: [(identifier) @name (attribute attribute: (_) @name)])
