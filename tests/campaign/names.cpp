#include "names.hpp"

namespace campaign {
namespace {

/// `name` without the pair of brackets that ends it, if one does.
std::string_view without_last(std::string_view name, char open, char close) {
  int depth = 0;
  for (std::size_t i = name.size(); name.ends_with(close) && i-- > 0;) {
    depth += name[i] == close ? 1 : name[i] == open ? -1 : 0;
    if (depth == 0) return name.substr(0, i);
  }
  return name;
}

/// 2 if `text` is the whole name, 1 if it is a short form of it, and else 0.
int fit(std::string_view name, const Symbol& symbol, const std::string& text) {
  if (name == text || symbol.linker_name == text) return 2;
  const std::string_view unqualified =
      name.substr(0, name.size() - (name.ends_with(" const") ? 6 : 0));
  const std::string_view bare = without_last(unqualified, '(', ')');
  for (const std::string_view form : {name, bare, without_last(bare, '<', '>')}) {
    if (form == text || form.ends_with("::" + text) || form.ends_with(" " + text)) return 1;
  }
  return 0;
}

Symbol symbol_named(const Image& image, const std::string& text) {
  if (image.symbols().empty()) {
    fail(
        "the file was stripped of its symbols, so it has no '{}'. Give the file from before "
        "stripping, or addresses",
        text);
  }
  // By fit, and then by address: a function may have several names.
  std::array<std::map<u32, std::pair<std::string, Symbol>>, 3> found;
  for (const auto& [name, symbol] : image.symbols()) {
    const int how = fit(name, symbol, text);
    if (how == 0 && (text.empty() || name.find(text) == std::string::npos)) continue;
    found.at(static_cast<std::size_t>(how)).try_emplace(symbol.address, name, symbol);
  }
  const auto listed = [](const auto& some) {
    std::string lines;
    for (int left = 8; const auto& [address, entry] : some) {
      if (left-- == 0) return lines + fmt::format("\n  and {} more", some.size() - 8);
      lines += fmt::format("\n  {:#x} {:.150}", address, entry.first);
    }
    return lines;
  };
  const auto& best = found[2].empty() ? found[1] : found[2];
  if (best.size() == 1) return best.begin()->second.second;
  if (!best.empty())
    fail("'{}' is ambiguous. Give a whole name or an address:{}", text, listed(best));
  fail("there is no symbol '{}'. Was it inlined, or dropped as unused?{}{}", text,
       found[0].empty() ? "" : " These contain it:", listed(found[0]));
}

/// Takes `mark` and a number off the end of `text`, if it ends so.
std::optional<u32> take_suffix(std::string& text, char mark) {
  const std::size_t at = text.rfind(mark);
  const auto number = at == std::string::npos ? std::nullopt : as_number(text.substr(at + 1));
  if (number) text.resize(at);
  return number;
}

/// What is left of a symbol from an offset on.
Symbol offset_named(const Image& image, std::string text) {
  const u32 offset = take_suffix(text, '+').value_or(0);
  const auto number = as_number(text);
  Symbol symbol = number ? Symbol{*number, 0} : symbol_named(image, text);
  if (symbol.size != 0 && offset >= symbol.size) fail("'{}' has only {} bytes", text, symbol.size);
  symbol.address += offset;
  symbol.size -= std::min(offset, symbol.size);
  return symbol;
}

}  // namespace

Region function_named(const Image& image, const std::string& text) {
  const auto number = as_number(text);
  Symbol function = number ? Symbol{*number & ~1U, 0, true} : symbol_named(image, text);
  if (!function.is_function) fail("'{}' is not a function", text);
  if (image.bytes(function.address, 2).empty()) fail("there is no code at {}", text);
  for (const auto& [name, symbol] : image.symbols()) {
    if (symbol.address == function.address) function.size = std::max(function.size, symbol.size);
  }
  return {function.address, function.size};
}

Region place_named(const Image& image, const std::string& text, u32 size) {
  std::string start = text;
  const auto given = take_suffix(start, ':');
  const Symbol symbol = offset_named(image, start);
  const Region place{symbol.address, given.value_or(symbol.size == 0 ? size : symbol.size)};
  if (place.size == 0) fail("say how many bytes '{}' has, as in {}:32", text, start);
  if (symbol.size != 0 && place.size > symbol.size)
    fail("'{}' has only {} bytes", start, symbol.size);
  if (image.bytes(place.start, place.size).empty()) {
    fail("'{}' is not within the firmware's flash or RAM. --ram adds RAM", text);
  }
  return place;
}

u32 value_named(const Image& image, const std::string& text) {
  const Symbol symbol = offset_named(image, text);
  return symbol.address | (symbol.is_function ? 1 : 0);  // a pointer to Thumb code is odd
}

}  // namespace campaign
