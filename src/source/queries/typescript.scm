; What TypeScript adds to javascript.scm.

; Imports
(import_require_clause source: (_) @name)

; Definitions
(abstract_class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
