; Imports
(import_declaration [(identifier) (scoped_identifier)] @name)

; Definitions. A class in a block, or one with no name, cannot start a program.
(class_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(record_declaration name: (_) @name) @type
(annotation_type_declaration name: (_) @name) @type
(method_declaration name: (_) @name body: (_)) @function
(constructor_declaration name: (_) @name) @function
(block) @block
(object_creation_expression (class_body) @block)
(enum_constant body: (_) @block)

; Calls
(method_invocation name: (_) @name)
(object_creation_expression type: [(type_identifier) @name (generic_type . (type_identifier) @name)])
