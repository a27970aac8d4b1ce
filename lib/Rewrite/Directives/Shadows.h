// The host version of a region runs the user's own statement. What is private on the device gets a
// declaration of the same name in a block around it, so that the original keeps its value. A use
// that no declaration can hide, such as `s.x` or `ns::x`, is edited to name the copy.
#pragma once

#include "Frontend/Occurrences.h"
#include "Rewrite/Text/Edits.h"
#include "Rewrite/Text/Mentions.h"

namespace gangway {

struct HostPlan;

/// What a copy starts with, and what becomes of it. Those after Firstprivate are for the gangs of a
/// team, and act as the original does if there is one gang.
enum class CopyKind {
  Private,
  Firstprivate,
  Temporary,
  LastValue,    ///< The gang that has the last iteration keeps its value.
  WriteThrough, ///< Each gang that changes it keeps its value.
  Reduction,    ///< The gang's part of the total.
};

struct CopyRole {
  CopyKind Kind = CopyKind::Private;
  unsigned Reduction = 0; ///< Its number in the team.
  /// The team has one gang if a pointer leads to the original, which that gang must then use.
  bool MayHaveOtherName = false;
};

/// The copies for one statement. Each instantiation of a template adds its own.
class ShadowList {
public:
  ShadowList(const clang::ASTContext &AST, const DirectiveTable &Table, Edits &Target)
      : Context(AST), Directives(Table), Changes(Target) {}

  /// What a compute construct or a loop directive makes private, with or without a clause.
  void addDirective(Occurrence &Where, const HostPlan &Plan);
  /// These edit the uses in Scope where they must.
  void addItem(const ClauseItem &Item, const clang::Expr &Base, const clang::Stmt &Scope,
               CopyRole Role);
  void addObject(const clang::Expr &Object, const clang::Stmt &Scope, CopyRole Role);

  std::vector<std::string> declare() const;
  /// The statements that must follow Scope.
  std::string finish() const;

private:
  struct Shadow {
    std::string Original;
    CopyRole Role;
    bool IsArray = false;
    /// Set if the name is to point into a copy of these elements.
    std::string Lower, Length;
    bool NeedsConstructor = false;
    bool IsInPlace = false;   ///< Its uses go through a pointer.
    bool IsReference = false; ///< They do so by way of a reference, which lambdas can capture.
    bool IsOnHeap = false;    ///< It is a whole array, which is still to have the type of one.
    bool IsAligned = false;   ///< The original's declaration asks for an alignment.
  };

  void addClauses(const Marker &Found, ClauseKind Kind, CopyKind Copy);
  void addKept(const Occurrence &Region, const HostPlan &Plan);
  void addCounters(const Marker &Found, const HostPlan &Plan);
  void add(const clang::Expr &Object, const clang::Stmt &Scope, Shadow Added);
  const NameIndex &namesIn(const clang::Stmt &Scope);
  bool describePointee(const ClauseItem &Item, const clang::Expr &Base, Shadow &Added) const;
  std::string startOf(const Shadow &Each, const std::string &Address,
                      const std::string &Bytes) const;
  void declareSection(const std::string &Name, const Shadow &Each,
                      std::vector<std::string> &Lines) const;
  void declareWhole(const std::string &Name, const Shadow &Each,
                    std::vector<std::string> &Lines) const;

  const clang::ASTContext &Context;
  const DirectiveTable &Directives;
  Edits &Changes;
  std::map<std::string, Shadow> Shadows; ///< By the name of the copy.
  std::map<const clang::Stmt *, NameIndex> Names;
};

} // namespace gangway
