; For C and C++. `#include` is the preprocessor's, and is read from the tokens.

; Definitions. Each star or ampersand of the result's type is a node around the declarator.
(function_definition
  declarator: [
    (function_declarator declarator: (_) @name)
    (_ (function_declarator declarator: (_) @name))
    (_ (_ (function_declarator declarator: (_) @name)))
    (_ (_ (_ (function_declarator declarator: (_) @name))))
  ]) @function
(declaration
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (_ (function_declarator declarator: (identifier) @name))
    (_ (_ (function_declarator declarator: (identifier) @name)))
    (_ (_ (_ (function_declarator declarator: (identifier) @name))))
  ]) @prototype
(struct_specifier name: (_) @name body: (_)) @type

; Calls
(call_expression function: [(identifier) @name (field_expression field: (field_identifier) @name)])
