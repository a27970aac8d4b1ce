#include "Fortran/Modules/IntrinsicModules.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gangway::fortran {

// Both lists are in the order of the symbols' numbers in this format.
constexpr int NumberedFormat = 15;
constexpr StringRef CBindingNames[] = {"c_int",
                                       "c_short",
                                       "c_long",
                                       "c_long_long",
                                       "c_intmax_t",
                                       "c_intptr_t",
                                       "c_ptrdiff_t",
                                       "c_size_t",
                                       "c_signed_char",
                                       "c_int8_t",
                                       "c_int16_t",
                                       "c_int32_t",
                                       "c_int64_t",
                                       "c_int128_t",
                                       "c_int_least8_t",
                                       "c_int_least16_t",
                                       "c_int_least32_t",
                                       "c_int_least64_t",
                                       "c_int_least128_t",
                                       "c_int_fast8_t",
                                       "c_int_fast16_t",
                                       "c_int_fast32_t",
                                       "c_int_fast64_t",
                                       "c_int_fast128_t",
                                       "c_float",
                                       "c_double",
                                       "c_long_double",
                                       "c_float128",
                                       "c_float_complex",
                                       "c_double_complex",
                                       "c_long_double_complex",
                                       "c_float128_complex",
                                       "c_bool",
                                       "c_char",
                                       "c_null_char",
                                       "c_alert",
                                       "c_backspace",
                                       "c_form_feed",
                                       "c_new_line",
                                       "c_carriage_return",
                                       "c_horizontal_tab",
                                       "c_vertical_tab",
                                       "c_ptr",
                                       "c_null_ptr",
                                       "c_funptr",
                                       "c_null_funptr",
                                       "c_f_pointer",
                                       "c_f_procpointer",
                                       "c_associated",
                                       "c_funloc",
                                       "c_loc",
                                       "c_sizeof"};
constexpr StringRef EnvironmentNames[] = {"atomic_int_kind",
                                          "atomic_logical_kind",
                                          "character_storage_size",
                                          "error_unit",
                                          "file_storage_size",
                                          "input_unit",
                                          "int8",
                                          "int16",
                                          "int32",
                                          "int64",
                                          "iostat_end",
                                          "iostat_eor",
                                          "iostat_inquire_internal_unit",
                                          "numeric_storage_size",
                                          "output_unit",
                                          "real32",
                                          "real64",
                                          "real128",
                                          "stat_locked",
                                          "stat_locked_other_image",
                                          "stat_stopped_image",
                                          "stat_failed_image",
                                          "stat_unlocked",
                                          "character_kinds",
                                          "integer_kinds",
                                          "logical_kinds",
                                          "real_kinds",
                                          "compiler_options",
                                          "compiler_version",
                                          "lock_type",
                                          "event_type",
                                          "team_type"};

StringRef intrinsicModuleOf(const ModuleSymbol &Symbol) {
  const StringRef Module = Symbol.Module.ltrim('_');
  const bool IsIntrinsic = is_contained(
      {"iso_c_binding", "iso_fortran_env", "ieee_arithmetic", "ieee_exceptions", "ieee_features"},
      Module);
  return IsIntrinsic ? Module : StringRef();
}

std::optional<IntrinsicEntity> findIntrinsicEntity(const ModuleSymbol &Symbol) {
  const StringRef Module = intrinsicModuleOf(Symbol);
  if (Module.empty())
    return std::nullopt;
  // The IEEE modules are ordinary files to gfortran, so their symbols keep their names.
  if (Module.starts_with("ieee_"))
    return IntrinsicEntity{Module, Symbol.Name};
  const ArrayRef<StringRef> Names =
      Module == "iso_c_binding" ? ArrayRef(CBindingNames) : ArrayRef(EnvironmentNames);
  if (is_contained(Names, Symbol.Name))
    return IntrinsicEntity{Module, Symbol.Name};
  const auto Number = static_cast<std::size_t>(Symbol.IntrinsicNumber);
  if (Symbol.File->Format == NumberedFormat && Number < Names.size() && !Names[Number].empty())
    return IntrinsicEntity{Module, Names[Number]};
  return std::nullopt;
}

} // namespace gangway::fortran
