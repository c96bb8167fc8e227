# What a user of the headers meets. Each test runs the compiler, and nothing is built beforehand.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(ringfence_package_test name script)
  add_test(NAME "${name}" COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
           "${PROJECT_SOURCE_DIR}" "${CMAKE_CXX_COMPILER}" "${CMAKE_COMMAND}")
endfunction()

ringfence_package_test("each header compiles alone" headers_test.py)
ringfence_package_test("the released include paths still work" paths_test.py)
ringfence_package_test("the docs' programs compile and run" docs_test.py)
ringfence_package_test("the schemes can be audited" audit_test.py)
ringfence_package_test("a consumer builds in every way" consumer_test.py)
ringfence_package_test("the headers and the package have one version" version_test.py)
ringfence_package_test("a consumer of ringfence::freivalds builds" freivalds_test.py)
ringfence_package_test("a consumer of ringfence::hybrid builds" hybrid_test.py)
ringfence_package_test("a C program builds in every way" c_test.py)
ringfence_package_test("parameters that cannot work do not compile" rejected_test.py)
ringfence_package_test("the headers follow foreign macros, or say why not" macros_test.py)
ringfence_package_test("a named back end is a ceiling" ceiling_test.py)
ringfence_package_test("an instruction set must state its traits" ../arch/traits_test.py)
ringfence_package_test("mixing or reading shares does not compile" ../masking/misuse_test.py)
ringfence_package_test("key files need no heap" ../interop/hygiene_test.py)
ringfence_package_test("the include floors hold" floors_test.py)
ringfence_package_test("every public name is documented and used" names_test.py)
ringfence_package_test("no public declaration names a detail" signatures_test.py)
add_test(NAME "each mutant of a protection still applies"
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/../faults/mutants.py" --match)
