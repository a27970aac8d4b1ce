gangway_stage(Emit
  SOURCES
    Constness.cpp
    Contents.cpp
    Emit.cpp
    Expressions.cpp
    Globals.cpp
    Layout.cpp
    Literals.cpp
    Names.cpp
    Statements.cpp
    Types.cpp
    Writer.cpp
  USES IR
)
