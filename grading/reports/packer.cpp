#include "grading/reports/packer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <stdexcept>

#include "grading/intake/archive_reader.hpp"

namespace grading {

Packer::Packer(Format format, io::Append append)
    : append_(std::move(append)), writer_(archive_write_new(), archive_write_free) {
  require(format == Format::zip ? archive_write_set_format_zip(writer_.get())
                                : archive_write_set_format_pax_restricted(writer_.get()));
  archive_write_set_format_option(writer_.get(), "zip", "compression-level", "1");
  archive_write_set_bytes_in_last_block(writer_.get(), 1);
  const auto write = [](archive* /*writer*/, void* packer, const void* block,
                        std::size_t size) -> la_ssize_t {
    Packer& self = *static_cast<Packer*>(packer);
    try {
      self.append_({static_cast<const char*>(block), size});
      return static_cast<la_ssize_t>(size);
    } catch (...) {
      self.failure_ = std::current_exception();
      return -1;
    }
  };
  require(archive_write_open(writer_.get(), this, nullptr, write, nullptr));
}

void Packer::add(const std::string& name, std::string_view content) {
  const Utf8Locale locale;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  const bool runs = content.starts_with("#!") || content.starts_with("\177ELF");
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | (runs ? 0755 : 0644));
  archive_entry_set_size(entry.get(), std::ssize(content));
  archive_entry_set_mtime(entry.get(), 1'000'000'000, 0);  // tar warns of 1970.
  require(archive_write_header(writer_.get(), entry.get()));
  require(archive_write_data(writer_.get(), content.data(), content.size()));
}

void Packer::finish() {
  require(archive_write_close(writer_.get()));
}

void Packer::require(long status) const {
  if (failure_) std::rethrow_exception(failure_);
  if (status < ARCHIVE_WARN) throw std::runtime_error("cannot pack the archive");
}

}  // namespace grading
