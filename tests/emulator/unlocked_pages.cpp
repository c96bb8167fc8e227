// For every store, Unicorn 2.0 allocates and frees a tree of the pages that it would lock if it had
// threads. That is half of an emulated call's time. It looks these two functions up by name, so
// these take their places. Where it does not, they are never called.
extern "C" {
void* page_collection_lock_arm(void* /*engine*/, unsigned long /*start*/, unsigned long /*end*/) {
  return nullptr;
}
void page_collection_unlock_arm(void* /*pages*/) {}
}
