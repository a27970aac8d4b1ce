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
target_include_directories(GangwayEmit PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
