// Gives each imported entity one name, such as `gw3_nx`, whichever files mention it. Asking for an
// entity's name is what gets it declared.
#pragma once

#include "Fortran/Modules/IntrinsicModules.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace gangway::fortran {

struct Entity {
  std::string Key, Name;
  const ModuleSymbol *Symbol = nullptr; ///< It is null for an entity of an intrinsic module.
  IntrinsicEntity Intrinsic;
  std::string Declaration;
  std::vector<Entity *> Needs; ///< The entities that the declaration mentions.
};

class EntityTable {
public:
  /// `Refused` has the keys of the entities that cannot be declared.
  EntityTable(llvm::ArrayRef<std::unique_ptr<ModuleFile>> Files, const llvm::StringSet<> &Refused);

  /// Gives null if the symbol is null or cannot be declared.
  Entity *require(const ModuleSymbol *Symbol);
  Entity &require(IntrinsicEntity Intrinsic);

  /// In the order in which they were first required.
  std::deque<Entity> Entities;

private:
  Entity &add(const std::string &Key, llvm::StringRef Name);

  const llvm::StringSet<> &Refused;
  llvm::StringMap<Entity *> ByKey;
  /// Types that others extend keep their names, since `circle%shape` names a parent by its type.
  llvm::StringMap<std::string> KeptNames;
};

/// The state of writing one entity's declaration.
struct DeclarationContext {
  EntityTable &Table;
  const ModuleFile &File;
  std::vector<Entity *> Needs = {};
  /// The dummy arguments that the text has mentioned so far.
  std::vector<int> UsedDummies = {};
  /// Whether the text has met something that it cannot express, and so must not be used.
  bool HasFailed = false;

  std::string fail();
  std::string nameOf(int Number);
  std::string nameOf(IntrinsicEntity Intrinsic);
  /// For a part that the declaration can do without: gives an empty text if `Write` fails.
  std::string attempt(llvm::function_ref<std::string()> Write);
};

} // namespace gangway::fortran
