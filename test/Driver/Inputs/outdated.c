// Stands for an object of another version, which also calls an entry point that is gone.
struct module {
  unsigned version, flags;
  const char *file;
  void *rest[5];
};

void gangway_register_module(struct module *module);
void gangway_register_owner(struct module *module, void *handle);

__attribute__((constructor)) static void load(void) {
  static struct module own = {2, 0, "solver.c", {&own, &own, &own, &own, &own}};
  gangway_register_module(&own);
  gangway_register_owner(&own, 0);
}
